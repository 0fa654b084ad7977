import type { Range } from '../../../domain/text.ts';
import { sumOf } from '../../lists/sums.ts';

/** Counts of characters, each counted once however many spans cover it. */
export interface SpanOverlap {
  labelled: number;
  suspected: number;
  shared: number;
}

export function compareSpans(labelledSpans: Range[], suspectedSpans: Range[]): SpanOverlap {
  const [labelled, suspected] = [covered(labelledSpans), covered(suspectedSpans)];
  return { labelled, suspected, shared: labelled + suspected - covered([...labelledSpans, ...suspectedSpans]) };
}

/** Over the characters of all the answers together. */
export function spanF1(answers: readonly SpanOverlap[]): number | null {
  const total = (count: keyof SpanOverlap) => sumOf(answers, (answer) => answer[count]);
  return total('labelled') ? (2 * total('shared')) / (total('labelled') + total('suspected')) : null;
}

function covered(spans: Range[]): number {
  let [count, reached] = [0, 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    count += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return count;
}
