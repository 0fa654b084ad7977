import type { Range } from '../../domain/text.ts';

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function sliceOf(text: string, { start, end }: Range): string {
  return text.slice(start, end);
}
