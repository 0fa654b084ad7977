import { findSuspects } from '../tools/judging/suspects.ts';
import { compareQuantities } from '../tools/quantities/compare-quantities.ts';
import { findQuantities } from '../tools/quantities/find-quantities.ts';
import { findNames } from '../tools/text/find-names.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findWords, type Word } from '../tools/text/words.ts';
import type { Judged } from './assess.ts';
import type { Menders, OpenFault } from './menders.ts';

/** An edit needs more certainty than a flag. */
export const SURE = {
  /** Of "refuted": to correct a claim, to turn a bare reply, to correct a further error, to restate the sentence. */
  refuted: 0.75,
  /** To change a figure in a claim that is so surely wrong that it would otherwise be cut. */
  figure: 0.5,
  reply: 0.6,
  again: 0.3,
  restated: 0.9,
  /** Of a fault: to take words out of an unsupported claim, a refuted one, and one that has lost some already. */
  faulty: 0.7,
  wrong: 0.8,
  faultyAgain: 0.4,
  /** Of "supported" afterwards, and after a change that could say something else as easily. */
  mended: 0.7,
  reworded: 0.85,
};
/** A sentence is removed only when at most this share of its words looks right, or that would go too. */
const RIGHT_SHARE = 0.35;

/** Whether the claim was judged on a passage that may not be copied from. */
export function isRestricted({ winner }: Judged): boolean {
  return winner.frame.chosen.some(({ origin }) => origin.private || !origin.authority);
}

/** Whether words may be taken out of the statement. Less is asked of a sentence that has lost an invention already. */
export async function isSurelyFaulty(judged: Judged, { assessor, unsupported }: Menders, again = false) {
  const { winner, query } = judged;
  const isRefuted = winner.verdict === 'refuted';
  // Beside a converted value, the words that nothing backs may be those that name its zone or day.
  if (winner.note) return false;
  if (!assessor.closedWorld || (isRefuted ? isRestricted(judged) : unsupported !== 'remove')) return false;
  if (1 - winner.support < (again ? SURE.faultyAgain : isRefuted ? SURE.wrong : SURE.faulty)) return false;
  if (isRefuted || again) return true;

  const maySupport = await assessor.sweep(judged);
  if (maySupport !== undefined) return !maySupport;
  // Passages are found by their words, so a paraphrase can be missed; a name or a number cannot.
  const { statement, language } = query;
  const literals = [
    ...findNames(statement, language).filter(({ start }) => start > 0),
    ...findQuantities(statement, language),
  ];
  const isAbsent = (word: Word) => !winner.frame.input.evidenceTerms.includes(word.term);
  return wordsAtFault(judged).some((word) => isAbsent(word) && literals.some((literal) => overlaps(literal, word)));
}

/** Whether the sources surely say nothing of an unsupported sentence as a whole. */
export async function isInvented(fault: OpenFault, menders: Menders): Promise<boolean> {
  const { statement, origin } = fault.sentence;
  const isOwn = ({ start }: Word) => (origin[start] ?? -1) >= 0;
  const words = findWords(statement, fault.query.language).filter((word) => word.content && isOwn(word));
  const atFault = wordsAtFault(fault);
  // A word that the evidence lacks is no loss, even if it is not the one most suspected.
  const { evidenceTerms } = fault.winner.frame.input;
  // "March 14" shares no word with "2026-03-14".
  const given = fault.passages.flatMap(({ text, language }) => findQuantities(text, language));
  const dates = findQuantities(statement, fault.query.language).filter(
    (date) => date.day && given.some((found) => /equal|compatible/.test(compareQuantities(date, found))),
  );
  const isRight = (word: Word) =>
    dates.some((date) => overlaps(date, word)) ||
    (evidenceTerms.includes(word.term) && !atFault.some((one) => overlaps(one, word)));
  const isMostlyWrong = words.length > 0 && words.filter(isRight).length <= RIGHT_SHARE * words.length;
  return isMostlyWrong && isSurelyFaulty(fault, menders);
}

export function wordsAtFault({ query: { statement, language }, winner }: Judged): Word[] {
  const suspects = findSuspects(statement, language, winner.judgement);
  return findWords(statement, language).filter((word) => word.content && suspects.some((run) => overlaps(run, word)));
}
