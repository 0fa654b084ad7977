import type { Range } from '../../../domain/text.ts';
import { groupBy } from '../../lists/group-by.ts';
import { meanOf, ratio, sumOf } from '../../lists/sums.ts';
import { mergeRanges } from '../../text/ranges.ts';
import type { Metrics } from './estimate.ts';

type Named = Range & { technique: string; group: string };

/** What one text counts for. */
export interface SpanCounts {
  group: string;
  found: number;
  marked: number;
  /** The sum, over the found spans, of the share of each that is marked; and the reverse. */
  precise: number;
  recalled: number;
  /** Of the marked spans as they were given, how many there are and how many were named rightly. */
  named: number;
  rightTechniques: number;
  rightGroups: number;
}

/** Compares the spans that were found, and the names that the marked spans were given, with the marks. */
export function countSpans(marks: Named[], foundSpans: Range[], named: Named[]): Omit<SpanCounts, 'group'> {
  const [marked, found] = [mergeRanges(marks), mergeRanges(foundSpans)];
  const shared = (a: Range, b: Range) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
  const covered = (spans: Range[], by: Range[]) =>
    sumOf(spans, (span) => sumOf(by, (other) => shared(span, other)) / (span.end - span.start));
  // A span may be marked twice, with two techniques in either order.
  const agreeing = (field: 'technique' | 'group') => {
    const keyOf = (span: Named) => `${span.start} ${span.end} ${span[field]}`;
    const given = groupBy(named, keyOf);
    return sumOf([...groupBy(marks, keyOf)], ([key, { length }]) => Math.min(length, given.get(key)?.length ?? 0));
  };
  return {
    found: found.length,
    marked: marked.length,
    precise: covered(found, marked),
    recalled: covered(marked, found),
    named: marks.length,
    rightTechniques: agreeing('technique'),
    rightGroups: agreeing('group'),
  };
}

type Count = Exclude<keyof SpanCounts, 'group'>;
const share = (part: Count, whole: Count) => (texts: readonly SpanCounts[]) =>
  texts.some(({ marked }) => marked)
    ? ratio(
        sumOf(texts, (text) => text[part]),
        sumOf(texts, (text) => text[whole]),
      )
    : null;
const [precision, recall] = [share('precise', 'found'), share('recalled', 'marked')];

/** The span metrics are those of SemEval-2020 Task 11, where a short span counts as much as a long one. */
export const MANIPULATION_METRICS: Metrics<SpanCounts> = {
  spanF1(texts) {
    const [precise, recalled] = [precision(texts) ?? 0, recall(texts)];
    return recalled && (2 * precise * recalled) / (precise + recalled);
  },
  spanPrecision: precision,
  spanRecall: recall,
  techniqueMicroF1: share('rightTechniques', 'named'),
  groupAccuracy: share('rightGroups', 'named'),
  markedTextsFlagged: (texts) =>
    meanOf(
      texts.filter(({ marked }) => marked),
      ({ found }) => found > 0,
    ),
  neutralTextsFlagged: (texts) =>
    meanOf(
      texts.filter(({ marked }) => !marked),
      ({ found }) => found > 0,
    ),
};
