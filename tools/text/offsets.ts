import { countLeading } from './count-leading.ts';

/** Converts between UTF-16 and code-point offsets in one text. */
export function createOffsets(text: string) {
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  return {
    toCodePoints: (offset: number) => offset - countLeading(pairs, (unit) => unit < offset),
    toUtf16: (offset: number) => offset + countLeading(pairs, (unit, rank) => unit - rank < offset),
  };
}
