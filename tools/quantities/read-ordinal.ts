import type { Scan } from './lexicon.ts';
import { type Quantity, tidy } from './quantity.ts';
import type { Reading } from './read-amount.ts';
import { readNoun } from './read-noun.ts';
import { readNumber } from './read-number.ts';
import type { Read } from './tokens.ts';

/** "13th", "thirteenth" or "第十三". */
export function readOrdinalNumber(scan: Scan, at: number): Read<number> | undefined {
  const { tokens, lexicon } = scan;
  const token = tokens[at];
  if (token?.key === '第') return readNumber(scan, at + 1);
  if (token?.type !== 'digits') return lexicon.ordinals.read(tokens, at);
  const suffix = tokens[at + 1]?.glued ? lexicon.ordinal.read(tokens, at + 1) : undefined;
  return suffix && token.text.length < 7 ? { ...suffix, start: token.start, value: Number(token.text) } : undefined;
}

export function readOrdinal(scan: Scan, at: number): Reading | undefined {
  const read = readOrdinalNumber(scan, at);
  if (!read) return undefined;
  const { start, end, value, next } = read;
  const noun = readNoun(scan, next);
  const before = scan.tokens[at - 1];
  // "First, open the lid", "it first aired" and "per second" rank nothing.
  if (scan.tokens[at]?.type === 'word' && scan.lexicon.language === 'en') {
    if (/^-(party|hand)\b/.test(scan.text.slice(end, end + 7))) return undefined;
    const isRank = /^(the|its|his|her|their|s|a|finished|came|placed|ranked|in)$/.test(before?.key ?? '');
    if (value < 3 ? !isRank || (before?.key === 'a' && !noun.noun) : scan.tokens[next]?.key === ',' && !isRank)
      return undefined;
  }
  return {
    quantities: [{ kind: 'ordinal', start, end, value, step: 0, number: { start, end, value }, ...noun }],
    next,
  };
}

/** "Half", "two-thirds" or "三分之一", as a percentage. */
export function readShare(scan: Scan, at: number): Reading | undefined {
  const read =
    scan.lexicon.language === 'zh'
      ? readChineseShare(scan, at)
      : scan.lexicon.language === 'en'
        ? readEnglishShare(scan, at)
        : undefined;
  if (!read || !(read.value < 1)) return undefined;
  const { start, end, next } = read;
  const value = tidy(read.value * 100);
  const share: Quantity = {
    kind: 'percent',
    start,
    end,
    value,
    step: 4,
    number: { start, end, value },
    compound: true,
  };
  return { quantities: [share], next };
}

function readEnglishShare(scan: Scan, at: number): Read<number> | undefined {
  const { tokens, lexicon } = scan;
  const first = tokens[at];
  if (first?.type !== 'word') return undefined;
  if (first.key === 'half') {
    const isShare =
      /^(of|the|its|their)$/.test(tokens[at + 1]?.key ?? '') ||
      /^(by|than|about|nearly|almost|over)$/.test(tokens[at - 1]?.key ?? '');
    const isPeriod =
      /^(first|second|latter|other|-)$/.test(tokens[at - 1]?.key ?? '') || /^(an?|-)$/.test(tokens[at + 1]?.key ?? '');
    return isShare && !isPeriod ? { start: first.start, end: first.end, value: 0.5, next: at + 1 } : undefined;
  }
  const top = first.key === 'a' ? 1 : lexicon.numbers.read(tokens, at)?.value;
  if (!top || top > 9) return undefined;
  const isHyphenated = tokens[at + 1]?.key === '-';
  const index = at + (isHyphenated ? 2 : 1);
  const word = tokens[index];
  if (!word || word.key.endsWith('s') !== top > 1) return undefined;
  const key = word.key.replace(/s$/, '');
  const bottom = key === 'quarter' ? 4 : lexicon.ordinals.read([{ ...word, key }], 0)?.value;
  // "A third goal" is an ordinal, and "$5 a quarter" a rate.
  const isShare =
    isHyphenated ||
    tokens[index + 1]?.key === 'of' ||
    (tokens[at - 1]?.type === 'word' && !readNoun(scan, index + 1).noun);
  return bottom && bottom > 2 && isShare
    ? { start: first.start, end: word.end, value: top / bottom, next: index + 1 }
    : undefined;
}

function readChineseShare(scan: Scan, at: number): Read<number> | undefined {
  const { tokens } = scan;
  const bottom = readNumber(scan, at);
  const after = bottom && tokens[bottom.next];
  if (!bottom || !after) return undefined;
  if (bottom.value === 1 && after.key === '半')
    return { start: bottom.start, end: after.end, value: 0.5, next: bottom.next + 1 };
  const top =
    after.key === '分' && tokens[bottom.next + 1]?.key === '之' ? readNumber(scan, bottom.next + 2) : undefined;
  return top && { start: bottom.start, end: top.end, value: top.value / bottom.value, next: top.next };
}
