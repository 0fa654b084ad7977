import type { Conversation } from '../../domain/chat.ts';
import type { Oversight } from '../../domain/stream.ts';
import { sameNoun } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { createDeedCheck } from './attest-deeds.ts';
import { copiesOnlyValues } from './copies-only-values.ts';
import { createReckoner } from './may-follow.ts';
import { createDoubtWeigher } from './weigh-doubt.ts';

const UNREAD = 'The model had context that cannot be read here, such as a picture, a search or a stored history.';
/** The most `support` at which a refutation stands. The judge is less sure of records than its figure says. */
const SURELY_REFUTED = { prose: 0.25, records: 0.03 };
const FAR_OFF = 20;

/** What a conversation asks of the checks of its replies. */
export function oversightOf({ turns, hasUnread }: Conversation, mayRemove: boolean): Oversight {
  const hasRecords = turns.some(({ role, text }) => role === 'tool' && /^\s*[[{]/.test(text));
  const mayFollow = createReckoner(turns, hasRecords);
  const isValueOrName = (text: string) =>
    /^\W*\p{Lu}(?!(?:es|o|ot)\b)|\d/u.test(text) || findQuantities(text, 'en').length > 0;
  return {
    objection: createDeedCheck(turns),
    unread: hasUnread ? UNREAD : undefined,
    excuses: (refutation) =>
      refutation.support > SURELY_REFUTED[hasRecords ? 'records' : 'prose'] || mayFollow(refutation),
    weighs: createDoubtWeigher(turns, hasRecords),
    admits(edits, block) {
      if (!mayRemove && edits.some(({ kind }) => kind === 'removal')) return false;
      const corrections = edits.filter(({ kind }) => kind === 'correction');
      // A record's state changes within a chat, and one customer's case overrides the rule. No wording is turned round then.
      const keepsSense =
        !hasRecords ||
        !corrections.length ||
        corrections.some((edit) => isValueOrName(edit.replacement) && isValueOrName(sliceOf(block, edit)));
      const isAstray = corrections.some(
        (edit) => countsAnother(edit, block) || (hasRecords && isFarOff(sliceOf(block, edit), edit.replacement)),
      );
      return keepsSense && !isAstray && copiesOnlyValues(edits, block);
    },
  };
}

/** A record's numbers have no units, so one of another order of magnitude counts something else. */
function isFarOff(written: string, replacement: string): boolean {
  const [a, b] = [written, replacement].map((text) => Number(text.replaceAll(',', '')));
  return !!a && !!b && Math.max(a / b, b / a) > FAR_OFF && Math.abs(a - b) > 100;
}

/** A prompt is a list of unrelated rules, so its "6 bags" is no correction of "two permits". */
function countsAnother(edit: Parameters<Oversight['admits']>[0][number], block: string): boolean {
  const written = findQuantities(block, 'en').find((one) => overlaps(one, edit));
  const [copied] = findQuantities(edit.replacement, 'en');
  if (written?.kind !== 'number' || !written.nouns || !copied) return false;
  const given = edit.evidence.flatMap(({ quote }) => findQuantities(quote, 'en'));
  const origins = given.filter(({ value }) => value === copied.value);
  return origins.length > 0 && origins.every((one) => one.nouns && !sameNoun(written, one));
}
