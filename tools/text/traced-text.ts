import type { Range } from '../../domain/text.ts';

/** Text that remembers where each UTF-16 unit stands in its block; -1 marks words that were filled in. */
export interface Traced {
  text: string;
  origin: number[];
}

export function slice({ text, origin }: Traced, start: number, end?: number): Traced {
  return { text: text.slice(start, end), origin: origin.slice(start, end) };
}

/** Where some words of the text stand in the block. Words that were filled in are passed over. */
export function placeOf({ origin }: Pick<Traced, 'origin'>, { start, end }: Range): Range {
  const places = origin.slice(start, end).filter((place) => place >= 0);
  // A sentence can have more units than a call can have arguments.
  return {
    start: places.reduce((least, place) => Math.min(least, place), Infinity),
    end: places.reduce((most, place) => Math.max(most, place), -Infinity) + 1,
  };
}

/** Joins the parts; a plain string is filled in. */
export function join(parts: (Traced | string)[]): Traced {
  const traced = parts.map((part) =>
    typeof part === 'string' ? { text: part, origin: new Array<number>(part.length).fill(-1) } : part,
  );
  return { text: traced.map((part) => part.text).join(''), origin: traced.flatMap((part) => part.origin) };
}

/** Drops ranges that are sorted and disjoint. */
export function cut(traced: Traced, ranges: Range[]): Traced {
  if (!ranges.length) return traced;
  const kept = ranges.map(({ start }, index) => slice(traced, ranges[index - 1]?.end ?? 0, start));
  return join([...kept, slice(traced, ranges.at(-1)?.end ?? 0)]);
}

/** Drops every match of a global pattern. */
export function without(traced: Traced, pattern: RegExp): Traced {
  const matches = traced.text.matchAll(pattern);
  return cut(
    traced,
    Array.from(matches, ({ 0: match, index }) => ({ start: index, end: index + match.length })),
  );
}

/** A no-break space means something only beside a number or a mark. */
const SPACE = /[^\S\u00a0\u202f]|(?<=\p{L})\u00a0(?=\p{L})/gu;

/** Puts the text on one line, trimmed, with single spaces. */
export function tidy({ text, origin }: Traced): Traced {
  return without({ text: text.replace(SPACE, ' '), origin }, /^\s+|(?<= ) +|(?<!\s)\s+$/g);
}
