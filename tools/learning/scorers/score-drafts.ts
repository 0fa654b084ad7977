import type { Edit, Report } from '../../../domain/report.ts';
import type { Request } from '../../../domain/request.ts';
import type { Range } from '../../../domain/text.ts';
import { ratio, sumOf } from '../../lists/sums.ts';
import { applyEdits } from '../../text/edits.ts';
import { overlaps } from '../../text/ranges.ts';
import { landsOn } from './mark-answer.ts';
import { type Placed, type Scores, score } from './scores.ts';

/** A long text with planted errors. */
export interface Draft {
  id: string;
  request: Request;
  /** `wrong` occurs once in the text; any of `right` may replace it. */
  errors: { wrong: string; right: string[] }[];
}

/** Counts. */
export interface DraftMark {
  errors: number;
  /** A suspect of a refuted claim touches it. */
  found: number;
  mended: number;
  claims: number;
  unsupported: number;
  /** Refuted claims that hold no planted error. */
  falseRefutations: number;
  /** Edits that touch no planted error, or that change one into something else than a right answer. */
  falseEdits: number;
}

/** The report's spans are in UTF-16 units. A draft whose repair failed has no report. */
export function markDraft({ request: { text }, errors }: Draft, report?: Report): DraftMark {
  const planted = errors.map(({ wrong, right }) => {
    const start = text.indexOf(wrong);
    return { start, end: start + wrong.length, right };
  });
  const { claims = [], repair } = report ?? {};
  const edits = repair?.edits ?? [];
  const refuted = claims.filter(({ verdict }) => verdict === 'refuted');
  const mended = planted.filter((error) => {
    const own = edits.filter(({ span }) => landsOn(span, error));
    return own.length > 0 && error.right.some((right) => holds(afterEdits(text, error, own), right));
  });
  return {
    errors: planted.length,
    found: sumOf(planted, (error) => refuted.some(({ suspects }) => suspects.some((span) => overlaps(span, error)))),
    mended: mended.length,
    claims: claims.length,
    unsupported: sumOf(claims, ({ verdict }) => verdict === 'unsupported'),
    falseRefutations: sumOf(refuted, ({ span }) => !planted.some((error) => overlaps(span, error))),
    falseEdits: sumOf(edits, ({ span }) => !mended.some((error) => landsOn(span, error))),
  };
}

/** `requests` is null unless the evidence is a wiki. */
export function scoreDrafts(marks: (DraftMark & Placed & { requests: number | null })[]): Scores {
  type Marks = Readonly<typeof marks>;
  const total = (some: Marks, count: keyof DraftMark) => sumOf(some, (mark) => mark[count]);
  const requestsOf = (some: Marks) => some.flatMap(({ requests }) => requests ?? []);
  return score(marks, {
    errorsFound: (some) => ratio(total(some, 'found'), total(some, 'errors')),
    errorsMended: (some) => ratio(total(some, 'mended'), total(some, 'errors')),
    falseRefutations: (some) => total(some, 'falseRefutations'),
    falseEdits: (some) => total(some, 'falseEdits'),
    claimsUnsupported: (some) => ratio(total(some, 'unsupported'), total(some, 'claims')),
    requestsPerDraft: (some) => ratio(sumOf(requestsOf(some), Number), requestsOf(some).length),
    mostRequests: (some) => (requestsOf(some).length ? Math.max(...requestsOf(some)) : null),
  });
}

/** What stands where an error stood. An edit may be narrower or wider than the error. */
function afterEdits(text: string, error: Range, edits: Edit[]): string {
  const start = Math.min(error.start, ...edits.map(({ span }) => span.start));
  const end = Math.max(error.end, ...edits.map(({ span }) => span.end));
  const shifted = edits.map(({ span, replacement }) => ({
    start: span.start - start,
    end: span.end - start,
    replacement,
  }));
  return applyEdits(text.slice(start, end), shifted);
}

/** As whole words, or "240" would pass for "24". */
function holds(text: string, part: string): boolean {
  const spaced = (words: string) =>
    ` ${words
      .toLowerCase()
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean)
      .join(' ')} `;
  return spaced(text).includes(spaced(part));
}
