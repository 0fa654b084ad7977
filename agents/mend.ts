import type { Range, Replacement, Sentence } from '../domain/text.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import type { Candidate } from '../tools/mending/candidate.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { applyEdits, composeEdits } from '../tools/text/edits.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findWords } from '../tools/text/words.ts';
import type { Assessor, Judged } from './assess.ts';

/** Other languages are checked, but how they write numbers is not known here, and the judge is untested on them. */
const MENDED_LANGUAGES = new Set(['en', 'ru', 'zh', 'de', 'fr', 'es']);
/** An edit needs more certainty than a flag. */
const SURE = { refuted: 0.6, mended: 0.7, invented: 0.85 };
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
  // After "Yes," or "No,", turning the sentence round would leave it at odds with that word.
  const lead = block.slice(
    sentence.range.start,
    sentence.origin.find((place) => place >= 0),
  );
  const isReply = /^\P{L}*(?:yes|no)\b/iu.test(lead);
  let current = judged;
  let edits: Replacement[] = [];
  for (let error = 0; error < MAX_ERRORS; error++) {
    if (current.verdict !== 'refuted' || current.winner.judgement.refuted < SURE.refuted) return undefined;
    const { statement } = current.query;
    const trials = await Promise.all(
      candidatesFor(current)
        .filter(({ reverses }) => !(reverses && isReply))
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
    if (best.doubt >= CLEARED) return undefined;
    [current, edits] = [best.outcome, best.all];
  }
  return undefined;
}

/** The candidates for a refuted statement, the likeliest first. A private source is never copied from. */
export function candidatesFor({ query: { statement, language }, winner }: Judged): Candidate[] {
  if (winner.frame.chosen[0]?.origin.private) return [];
  const suspects = findSuspects(statement, language, winner.judgement);
  const passages = winner.frame.chosen.filter(({ origin }) => !origin.private);
  return proposeEdits({ statement, language, suspects, passages });
}

function doubtOf({ winner }: Judged, { start, replacement }: Replacement): number {
  const written = { start, end: start + replacement.length };
  return Math.max(0, ...winner.judgement.words.filter((word) => overlaps(word, written)).map((w) => w.suspicion));
}

/** Whether the sources surely say nothing of the sentence as a whole. */
export function isInvented({ statement, origin }: Sentence, { verdict, winner, query }: Judged): boolean {
  if (!MENDED_LANGUAGES.has(query.language)) return false;
  if (verdict !== 'unsupported' || winner.verdict !== verdict || 1 - winner.support < SURE.invented) return false;
  const isOwn = ({ start }: Range) => (origin[start] ?? -1) >= 0;
  const suspects = findSuspects(statement, query.language, winner.judgement);
  const words = findWords(statement, query.language).filter((word) => word.content && isOwn(word));
  const atFault = words.filter((word) => suspects.some((run) => overlaps(run, word)));
  return words.length > 0 && atFault.length >= INVENTED_SHARE * words.length;
}
