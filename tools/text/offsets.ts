import type { Span } from '../../domain/report.ts';
import type { Request } from '../../domain/request.ts';
import type { Range } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';

/** Converts between UTF-16 and code-point offsets in one text. */
export function createOffsets(text: string) {
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  return {
    toCodePoints: (offset: number) => offset - countLeading(pairs, (unit) => unit < offset),
    toUtf16: (offset: number) => offset + countLeading(pairs, (unit, rank) => unit - rank < offset),
  };
}

/** Gives a function that turns a range of the text into a span in the request's unit. */
export function createSpanner(text: string, unit: Request['offsets']): (range: Range) => Span {
  const { toCodePoints } = createOffsets(unit === 'codepoint' ? text : '');
  return ({ start, end }) => ({ start: toCodePoints(start), end: toCodePoints(end), text: text.slice(start, end) });
}
