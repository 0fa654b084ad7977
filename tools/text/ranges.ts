import type { Range } from '../../domain/text.ts';

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function sliceOf(text: string, { start, end }: Range): string {
  return text.slice(start, end);
}

export function moved<Placed extends Range>(range: Placed, by: number): Placed {
  return { ...range, start: range.start + by, end: range.end + by };
}

export const allMoved = <Placed extends Range>(ranges: Placed[], by: number) => ranges.map((range) => moved(range, by));

/** Sorts ranges, and joins those that overlap. */
export function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}
