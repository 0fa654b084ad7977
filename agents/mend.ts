import type { Replacement, Sentence } from '../domain/text.ts';
import { findSuspects, suspicionOf } from '../tools/judging/suspects.ts';
import type { Candidate } from '../tools/mending/candidate.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { findQuantities } from '../tools/quantities/find-quantities.ts';
import { applyEdits, composeEdits } from '../tools/text/edits.ts';
import { findNames } from '../tools/text/find-names.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findWords, type Word } from '../tools/text/words.ts';
import type { Assessor, Judged } from './assess.ts';

/** Other languages are checked, but how they write numbers is not known here, and the judge is untested on them. */
const MENDED_LANGUAGES = new Set(['en', 'ru', 'zh', 'de', 'fr', 'es']);
/** An edit needs more certainty than a flag. */
const SURE = { refuted: 0.75, again: 0.3, mended: 0.7, invented: 0.85 };
/** A sentence is removed only when this share of its words is at fault, or what is right in it would go too. */
const INVENTED_SHARE = 0.7;
const MAX_CANDIDATES = 5;
const MAX_ERRORS = 3;
/** New words with less suspicion than this are right, even if something else in the sentence is still wrong. */
const CLEARED = 0.25;

/** Edits of the block that make a refuted sentence supported; undefined when no candidate does. */
export async function correctSentence(
  block: string,
  sentence: Sentence,
  judged: Judged,
  assessor: Assessor,
): Promise<Replacement[] | undefined> {
  if (!MENDED_LANGUAGES.has(judged.query.language)) return undefined;
  if (judged.verdict !== 'refuted' || judged.winner.judgement.refuted < SURE.refuted) return undefined;
  // After "Yes," or "No,", turning the sentence round would leave it at odds with that word.
  const lead = block.slice(
    sentence.range.start,
    sentence.origin.find((place) => place >= 0),
  );
  const isReply = /^\P{L}*(?:yes|no)\b/iu.test(lead);
  let current = judged;
  let edits: Replacement[] = [];
  for (let error = 0; error < MAX_ERRORS; error++) {
    const { statement } = current.query;
    const trials = await Promise.all(
      candidatesFor(current)
        .filter(({ kind }) => !(kind === 'words' && isReply))
        .map((candidate) => ({ candidate, all: composeEdits<Replacement>(sentence.statement, edits, [candidate]) }))
        .filter(({ all }) => all.every((edit) => placeEdit(block, sentence, edit)))
        .slice(0, MAX_CANDIDATES)
        .map(async ({ candidate, all }) => {
          const outcome = await assessor.reconsider(judged, applyEdits(statement, [candidate]));
          if (!outcome || outcome.verdict === 'unchecked') return [];
          return [{ all, outcome, doubt: doubtOf(outcome, candidate), fit: candidate.fit }];
        }),
    );
    const merit = ({ outcome, doubt, fit }: (typeof trials)[number][number]) =>
      outcome.winner.support - doubt + fit / 50;
    const [best] = trials.flat().sort((a, b) => merit(b) - merit(a));
    if (!best) return undefined;
    if (best.outcome.verdict === 'supported' && best.outcome.winner.judgement.supported >= SURE.mended) {
      return best.all.flatMap((edit) => placeEdit(block, sentence, edit) ?? []);
    }
    // What is left must be another error, and not a detail on which the evidence is silent.
    if (best.doubt >= CLEARED || best.outcome.winner.judgement.refuted < SURE.again) return undefined;
    [current, edits] = [best.outcome, best.all];
  }
  return undefined;
}

/** The candidates for a refuted statement, the likeliest first. A private source, or one of no authority, is never copied from. */
export function candidatesFor({
  query: { statement, language },
  winner,
}: Pick<Judged, 'query' | 'winner'>): Candidate[] {
  const suspects = findSuspects(statement, language, winner.judgement);
  const passages = winner.frame.chosen.filter(({ origin }) => !origin.private && origin.authority > 0);
  // Turning a statement round would tell what the other passages say.
  const isRestricted = passages.length < winner.frame.chosen.length;
  return proposeEdits({ statement, language, suspects, passages, words: winner.judgement.words }).filter(
    ({ basis }) => basis || !isRestricted,
  );
}

function doubtOf({ winner }: Judged, { start, replacement }: Replacement): number {
  return suspicionOf(winner.judgement.words, { start, end: start + replacement.length });
}

/** Whether the sources surely say nothing of the sentence as a whole. */
export async function isInvented(
  { statement, origin }: Sentence,
  judged: Judged,
  assessor: Assessor,
): Promise<boolean> {
  const { verdict, winner, query } = judged;
  const { language } = query;
  if (!MENDED_LANGUAGES.has(language) || verdict !== 'unsupported' || winner.verdict !== verdict) return false;
  if (1 - winner.support < SURE.invented) return false;
  const suspects = findSuspects(statement, language, winner.judgement);
  const words = findWords(statement, language).filter(({ content, start }) => content && (origin[start] ?? -1) >= 0);
  const atFault = words.filter((word) => suspects.some((run) => overlaps(run, word)));
  if (!words.length || atFault.length < INVENTED_SHARE * words.length) return false;

  const maySupport = await assessor.sweep(judged);
  if (maySupport !== undefined) return !maySupport;
  // Passages are found by their words, so a paraphrase can be missed; a name or a number cannot.
  const literals = [
    ...findNames(statement, language).filter(({ start }) => start > 0),
    ...findQuantities(statement, language),
  ];
  const isAbsent = (word: Word) => !winner.frame.input.evidenceTerms.includes(word.term);
  return atFault.some((word) => isAbsent(word) && literals.some((literal) => overlaps(literal, word)));
}
