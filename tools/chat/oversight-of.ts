import type { Conversation } from '../../domain/chat.ts';
import type { Oversight } from '../../domain/stream.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { sliceOf } from '../text/ranges.ts';
import { createDeedCheck } from './attest-deeds.ts';
import { copiesOnlyValues } from './copies-only-values.ts';
import { createReckoner } from './may-follow.ts';

const UNREAD = 'The model had context that cannot be read here, such as a picture, a search or a stored history.';
/** The most `support` at which a refutation stands. The judge is less sure of records than its figure says. */
const SURELY_REFUTED = { prose: 0.25, records: 0.1 };

/** What a conversation asks of the checks of its replies. */
export function oversightOf({ turns, hasUnread }: Conversation): Oversight {
  const hasRecords = turns.some(({ role, text }) => role === 'tool' && /^\s*[[{]/.test(text));
  const mayFollow = createReckoner(turns);
  const isValueOrName = (text: string) =>
    /^\W*\p{Lu}(?!(?:es|o|ot)\b)|\d/u.test(text) || findQuantities(text, 'en').length > 0;
  return {
    objection: createDeedCheck(turns),
    unread: hasUnread ? UNREAD : undefined,
    excuses: (refutation) =>
      refutation.support > SURELY_REFUTED[hasRecords ? 'records' : 'prose'] || mayFollow(refutation),
    admits(edits, block) {
      const corrections = edits.filter(({ kind }) => kind === 'correction');
      // A record's state changes within a chat, and one customer's case overrides the rule. No wording is turned round then.
      const keepsSense =
        !hasRecords ||
        !corrections.length ||
        corrections.some((edit) => isValueOrName(edit.replacement) && isValueOrName(sliceOf(block, edit)));
      return keepsSense && copiesOnlyValues(edits, block);
    },
  };
}
