import type { Report, Span, Verdict } from '../../../domain/report.ts';
import type { Request } from '../../../domain/request.ts';
import { meanOf } from '../../lists/sums.ts';
import { overlaps } from '../../text/ranges.ts';
import { isFlagged } from './mark-answer.ts';
import { type Placed, type Scores, score } from './scores.ts';

/** An answer with what a check must find in it and what a repair must leave. */
export interface Case {
  id: string;
  kind: string;
  request: Request;
  /** For the faulty words; null when the answer is clean. */
  verdict: Verdict | null;
  /** Substrings that must be flagged. */
  wrong: string[];
  /** Substrings that must be neither flagged nor edited. */
  right: string[];
  /** The repaired text must hold one string of each list in `has`, and none of `lacks`. */
  repair: 'unchanged' | { has: string[][]; lacks: string[] };
}

export interface CaseMark {
  needsEdit: boolean;
  detected: boolean;
  repaired: boolean;
  harmed: boolean;
}

/** The report's spans are in UTF-16 units. A case whose repair failed has no report. */
export function markCase({ request: { text }, verdict, wrong, right, repair }: Case, report?: Report): CaseMark {
  const needsEdit = repair !== 'unchanged';
  if (!report?.repair) return { needsEdit, detected: false, repaired: false, harmed: false };

  const touches = (span: Span, part: string) =>
    overlaps(span, { start: text.indexOf(part), end: text.indexOf(part) + part.length });
  const suspects = report.claims
    .filter(isFlagged)
    .flatMap((claim) => (claim.suspects.length ? claim.suspects : [claim.span]).map((span) => ({ claim, span })));
  const found = wrong.every((part) => suspects.some((one) => one.claim.verdict === verdict && touches(one.span, part)));
  const precise = !right.some((part) => suspects.some(({ span }) => touches(span, part)));
  const detected = report.verdict !== 'unchecked' && (verdict ? found && precise : suspects.length === 0);

  const mended = report.repair.text;
  const harmed = needsEdit ? right.some((part) => !mended.includes(part)) : mended !== text;
  const fixed =
    !needsEdit ||
    (repair.has.every((options) => options.some((option) => mended.toLowerCase().includes(option.toLowerCase()))) &&
      !repair.lacks.some((part) => mended.includes(part)));
  return { needsEdit, detected, repaired: fixed && !harmed, harmed };
}

/** `detected` and `harmed` are shares of all cases, `repaired` of those that need an edit. */
export function scoreCases(marks: (CaseMark & Placed)[]): Scores {
  return score(marks, {
    detected: (some) => meanOf(some, ({ detected }) => detected),
    repaired(some) {
      const faulty = some.filter(({ needsEdit }) => needsEdit);
      return meanOf(faulty, ({ repaired }) => repaired);
    },
    harmed: (some) => meanOf(some, ({ harmed }) => harmed),
  });
}
