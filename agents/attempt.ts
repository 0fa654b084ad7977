import type { Replacement } from '../domain/text.ts';
import { suspicionOf } from '../tools/judging/suspects.ts';
import type { Candidate } from '../tools/mending/candidate.ts';
import { hasNegation } from '../tools/text/flip-negation.ts';
import { oppositesOf } from '../tools/text/opposites.ts';
import { overlaps, sliceOf } from '../tools/text/ranges.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Judged } from './assess.ts';
import { SURE } from './certainty.ts';

/** A statement after some edits. */
export interface Attempt {
  /** On the original statement. */
  edits: Replacement[];
  taken: Candidate[];
  judged: Judged;
}

/** A rival fits and is supported nearly as well, and is not doubted many times as much. */
const RIVAL = { fit: 2, support: 0.15, doubt: 6 };
const WELL_FITTING = 6;

export function isMended({ judged, taken }: Attempt): boolean {
  const isReworded = taken.some(({ kind, loose }) => kind === 'flip' || (loose && kind !== 'cut'));
  const needed = isReworded ? SURE.reworded : SURE.mended;
  return taken.length > 0 && judged.verdict === 'supported' && judged.winner.judgement.supported >= needed;
}

/** Among several edits, none is proved by itself, so each must fit well and keep the sentence's shape. */
export function isFirm({ kind, loose, fit, replacement }: Candidate): boolean {
  return kind === 'value' || (!loose && fit >= WELL_FITTING && !(kind === 'flip' && hasNegation(replacement)));
}

/** Where the judge would pass two different values in one place, it cannot tell which is meant. */
export function isRival(one: Attempt, best: Attempt): boolean {
  const [a, b] = [one.taken.at(-1), best.taken.at(-1)];
  const isSamePlace = a?.kind === 'value' && b?.kind === 'value' && overlaps(a, b) && a.fit > b.fit - RIVAL.fit;
  const [doubt, least] = [1 - one.judged.winner.support, 1 - best.judged.winner.support];
  return isSamePlace && a.basis?.text !== b.basis?.text && doubt < Math.min(least + RIVAL.support, least * RIVAL.doubt);
}

/** Asked about gift cards, of which the evidence speaks, an answer is not mended by speaking of other goods. */
export function dodges({ query, winner }: Judged, candidate: Candidate): boolean {
  const { evidenceTerms, questionTerms } = winner.frame.input;
  const words = sliceOf(query.statement, candidate);
  const terms = [...findTerms(words, query.language)];
  const isAsked =
    terms.length > 0 && terms.every((term) => questionTerms.includes(term) && evidenceTerms.includes(term));
  // Nor is "stone the plums" mended by "remove the stones".
  const kept = findTerms(candidate.replacement, query.language);
  const isRephrased = !!candidate.loose && terms.length > 0 && terms.every((term) => kept.has(term));
  return candidate.kind === 'words' && (isRephrased || (isAsked && !oppositesOf(words).length));
}

export function repeatsFlip({ taken }: Attempt, { kind }: Candidate): boolean {
  return kind !== 'value' && kind !== 'name' && taken.some((one) => one.kind === 'flip' || one.kind === 'words');
}

export function isCut({ taken }: Attempt): boolean {
  return taken.some(({ kind }) => kind === 'cut');
}

/** The suspicion of the words that were last put in. */
export function doubtOf({ judged, taken }: Attempt): number {
  const { start = 0, replacement = '' } = taken.at(-1) ?? {};
  return suspicionOf(judged.winner.judgement.words, { start, end: start + replacement.length });
}
