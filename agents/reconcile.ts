import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import { type Cause, createRecounter, type Recounted } from '../tools/judging/recount/create-recounter.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { loadChrono } from '../tools/moments/chrono.ts';
import { findQuantities } from '../tools/quantities/find-quantities.ts';
import type { QuantityKind } from '../tools/quantities/quantity.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findWords } from '../tools/text/words.ts';
import type { Argument } from './judge.ts';

/** They hold no word of the evidence, which may be private. */
const CONVERTED: Record<Cause, string> = {
  'minor-units': "The evidence's sum was read as minor units, such as cents.",
  timestamp: "The evidence's timestamp was read as a date and time.",
  zone: "The evidence's time was converted to the answer's zone.",
  'source-date': "The evidence's relative date was counted from its own date.",
  'answer-date': "The evidence's date was counted from the day of the answer.",
};
const DOUBTED: Partial<Record<Cause, string>> = {
  'minor-units': 'The evidence may give its sum in minor units, such as cents.',
  zone: 'The answer and the evidence may use different time zones.',
  'source-date': "A source's relative date may explain it; give that source a `date` to settle it.",
  'answer-date': 'That depends on the day of the answer; give `asOf` to settle it.',
};
const AT_ISSUE: Partial<Record<Cause, QuantityKind>> = { 'minor-units': 'money', zone: 'time', 'source-date': 'date' };

/**
 * A claim at fault may only count in other terms than its evidence: in dollars, in its own zone, from today. It is then
 * heard again on passages that count as it does. Repair takes its values from those, so never copies one unconverted.
 */
export async function reconcile(
  query: EvidenceQuery,
  passages: Passage[],
  first: Argument,
  asOf: string | undefined,
  hear: (passages: Passage[]) => Promise<Argument>,
): Promise<Argument> {
  const recount = createRecounter(query, passages, asOf, await loadChrono());
  const chosen = first.frame.chosen.map(recount);
  if (!chosen.some(({ causes }) => causes.length)) return withDoubt(first, chosen);

  const all = passages.map(recount);
  const second = await hear(all.map(({ passage }) => passage));
  if (second.verdict === 'no-claim') return withDoubt(first, chosen);
  const read = second.frame.chosen.flatMap((passage) => all.find((one) => one.passage === passage) ?? []);
  const cause = read.find(({ causes }) => causes.length)?.causes.at(-1);
  const noted = cause ? { ...second, note: CONVERTED[cause] } : second;
  return second.verdict === 'supported' ? noted : withDoubt(noted, read);
}

/** Holds a claim that may be right in terms which cannot be known. */
function withDoubt(argument: Argument, read: Recounted[]): Argument {
  const { statement, language, evidenceTerms } = argument.frame.input;
  const suspects = findSuspects(statement, language, argument.judgement);
  const doubt = read
    .flatMap(({ doubts }, at) => doubts.filter(({ cause }) => !read.slice(0, at).some((one) => settles(one, cause))))
    .find((value) => {
      // Whichever error is mended first, a sum or a clock time would be copied in the end.
      if (argument.verdict === 'refuted' && (value.cause === 'zone' || value.cause === 'minor-units')) return true;
      // No date excuses a sentence that the evidence knows nothing of.
      const rest = findWords(statement, language).filter((word) => word.content && !overlaps(word, value));
      const known = rest.filter(({ term }) => evidenceTerms.includes(term));
      return suspects.some((run) => overlaps(run, value)) && 3 * known.length >= rest.length;
    });
  const note = doubt && DOUBTED[doubt.cause];
  return note ? { ...argument, held: true, note } : argument;
}

/** A more telling passage that plainly gives such a value makes the conflict an ordinary one. */
function settles({ passage, doubts }: Recounted, cause: Cause): boolean {
  return !doubts.length && findQuantities(passage.text, passage.language).some(({ kind }) => kind === AT_ISSUE[cause]);
}
