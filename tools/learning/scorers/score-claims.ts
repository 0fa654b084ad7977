import type { Report, Verdict } from '../../../domain/report.ts';
import type { Request } from '../../../domain/request.ts';
import { meanOf } from '../../lists/sums.ts';
import { findTerms } from '../../text/words.ts';
import { f1 } from './detection.ts';
import { type Placed, type Scores, score } from './scores.ts';

/** A claim with the verdict that it should get. */
export interface LabelledClaim extends Placed {
  request: Request;
  label: Exclude<Verdict, 'unchecked'>;
  /** Sets of sentences, each enough to settle it. */
  gold?: string[][];
}

export interface ClaimMark {
  label: LabelledClaim['label'];
  verdict: Report['verdict'];
  /** Whether a whole gold set is quoted; null when there is none. */
  recalled: boolean | null;
}

/** A corpus may hold another revision of a gold sentence, or space it otherwise. */
const SAME_SENTENCE = 0.8;
/** As in FEVER. */
const MAX_QUOTES = 5;
const OPPOSITE: Partial<Record<Verdict, Verdict>> = { supported: 'refuted', refuted: 'supported' };

/** A claim whose check failed has no report. */
export function markClaim({ label, gold }: LabelledClaim, report?: Report): ClaimMark {
  const quotes = (report?.claims ?? []).flatMap(({ evidence }) => evidence).slice(0, MAX_QUOTES);
  const isQuoted = (sentence: string) => {
    const terms = [...findTerms(sentence, 'en')];
    return quotes.some(({ quote }) => {
      const quoted = findTerms(quote, 'en');
      return (meanOf(terms, (term) => quoted.has(term)) ?? 0) >= SAME_SENTENCE;
    });
  };
  const recalled = gold?.length ? gold.some((set) => set.every(isQuoted)) : null;
  return { label, verdict: report?.verdict ?? 'unchecked', recalled };
}

/** Unchecked and failed claims stay in every share. */
export function scoreClaims(marks: (ClaimMark & Placed)[]): Scores {
  type Marks = readonly ClaimMark[];
  const f1Of = (kind: Verdict) => (some: Marks) =>
    f1(some.map(({ label, verdict }) => ({ faulty: label === kind, flagged: verdict === kind })));
  const shares = {
    right: (some: Marks) => meanOf(some, ({ label, verdict }) => label === verdict),
    confidentlyWrong: (some: Marks) =>
      meanOf(
        some.filter(({ label }) => OPPOSITE[label]),
        ({ label, verdict }) => OPPOSITE[label] === verdict,
      ),
    evidenceRecall: (some: Marks) =>
      meanOf(
        some.flatMap(({ recalled }) => recalled ?? []),
        Number,
      ),
  };
  const falselyDisputed = (some: Marks) =>
    meanOf(
      some.filter(({ label }) => label !== 'disputed'),
      ({ verdict }) => verdict === 'disputed',
    );
  const f1s = { supportedF1: f1Of('supported'), refutedF1: f1Of('refuted'), disputedF1: f1Of('disputed') };
  return score<ClaimMark & Placed>(marks, { ...shares, ...f1s, falselyDisputed }, shares);
}
