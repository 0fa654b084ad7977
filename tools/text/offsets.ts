/** Converts between UTF-16 and code-point offsets in one text. */
export function createOffsets(text: string) {
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  /** How many astral characters satisfy `isBefore`, which holds for the first few and no others. */
  const count = (isBefore: (unit: number, rank: number) => boolean) => {
    let [low, high] = [0, pairs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(pairs[middle] as number, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return {
    toCodePoints: (offset: number) => offset - count((unit) => unit < offset),
    toUtf16: (offset: number) => offset + count((unit, rank) => unit - rank < offset),
  };
}
