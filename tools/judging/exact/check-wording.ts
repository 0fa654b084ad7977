import type { Passage } from '../../../domain/evidence.ts';
import type { Range, Sentence } from '../../../domain/text.ts';
import { dimension } from '../../quantities/compare-quantities.ts';
import { findQuantities } from '../../quantities/find-quantities.ts';
import { tidy } from '../../quantities/quantity.ts';
import { placeOf } from '../../text/traced-text.ts';
import { findTerms } from '../../text/words.ts';
import type { ExactFault } from './fault.ts';

const PROMISE = /\bwill (?!not |be able |need |have to |likely |probably |usually |often )/;
const POSSIBILITY =
  /(?<!\b(?:[Yy]ou|[Cc]ustomers|[Uu]sers|[Gg]uests|[Ee]mployees) )\b(may|might)(?:, [^,]{1,40},)? (?!not\b)/;
const COMMITS = /\b(?:will|shall|must|would)\b|['’]ll\b/;
/** The share of the promise's terms that must follow the passage's "may". */
const SAME_EVENT = 0.6;
const CHANGE = /\b(?:by|up|down|rose|fell|grew|dropped|increase of|decrease of) $/;

/**
 * Two slips of one word in English that an NLI model reads past: "will" for "may", and "percent" for "percentage
 * points". `passages` are those on which the sentence was found supported, the most telling first.
 */
export function checkWording(sentence: Sentence, passages: Passage[]): ExactFault[] {
  const [passage] = passages;
  if (passage?.language !== 'en') return [];
  const traced = { origin: sentence.origin };
  return [findPromise(sentence.statement, passages), findPoints(sentence.statement, passage)].flatMap((slip) => {
    if (!slip || sentence.origin.slice(slip.start, slip.end).includes(-1)) return [];
    const { reason, replacement } = slip;
    const evidence = [{ passage, stance: 'refutes' as const }];
    const told = passage.origin.private ? 'The evidence contradicts this.' : reason;
    return { verdict: 'refuted' as const, range: placeOf(traced, slip), reason: told, mend: { replacement }, evidence };
  });
}

type Slip = Range & { reason: string; replacement: string };

function findPromise(statement: string, passages: Passage[]): Slip | undefined {
  const text = passages[0]?.text ?? '';
  const [promise, possibility] = [PROMISE.exec(statement), POSSIBILITY.exec(text)];
  if (!promise || !possibility || /\b(?:may|might|could)\b/.test(statement)) return undefined;
  const termsAfter = (whole: string, { index }: RegExpExecArray) =>
    findTerms(whole.slice(index).replace(/[;.] .*|, (?:but|and|which|so) .*/, ''), 'en');
  const promised = [...termsAfter(statement, promise)];
  const isAbout = (terms: Set<string>) =>
    promised.filter((term) => terms.has(term)).length >= SAME_EVENT * promised.length;
  if (promised.length < 2 || !isAbout(termsAfter(text, possibility))) return undefined;
  if (passages.some((other) => COMMITS.test(other.text) && isAbout(findTerms(other.text, 'en')))) return undefined;
  const replacement = possibility[1] ?? 'may';
  const reason = `The evidence says only that this ${replacement} happen.`;
  return { start: promise.index, end: promise.index + 'will'.length, reason, replacement };
}

function findPoints(statement: string, { text }: Passage): Slip | undefined {
  const percentsIn = (whole: string) => findQuantities(whole, 'en').filter(({ kind }) => kind === 'percent');
  const isChange = (whole: string, { start }: Range) => CHANGE.test(whole.slice(Math.max(0, start - 15), start));
  const isShare = (one: ReturnType<typeof percentsIn>[number]) => dimension(one) === 'share';
  const claimed = percentsIn(statement).find((one) => isShare(one) && isChange(statement, one));
  if (!claimed?.number) return undefined;
  const found = percentsIn(text);
  if (found.some((one) => isShare(one) && one.value === claimed.value && isChange(text, one))) return undefined;
  const shares = found.filter(isShare).map(({ value }) => value);
  const isGap = shares.length === 2 && tidy(Math.abs((shares[0] ?? 0) - (shares[1] ?? 0))) === claimed.value;
  if (!isGap && !found.some((one) => !isShare(one) && one.value === claimed.value)) return undefined;
  const replacement = ` percentage point${claimed.value === 1 ? '' : 's'}`;
  const reason = 'The evidence gives this change in percentage points.';
  return { start: claimed.number.end, end: claimed.end, reason, replacement };
}
