import { diffArrays } from 'diff';
import type { Replacement } from '../../../domain/text.ts';

const TOKEN = /\s+|\p{N}+(?:[.,:]\p{N}+)+|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|./gsu;
/** Past this many differences, a paragraph is replaced whole and paragraphs are paired in order. */
const maxEditLength = 1000;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];
const squeeze = (text: string) => text.replace(/\s+/g, ' ');

/** The edits, word by word, that turn one paragraph into another. One kind of white space is as good as another. */
export function compareWords(before: string, after: string): Replacement[] {
  const [old, next] = [tokensOf(before.trim()), tokensOf(after)];
  let at = before.length - before.trimStart().length;
  const parts = diffArrays(old.map(squeeze), next.map(squeeze), { maxEditLength });
  if (!parts) return [{ start: at, end: before.trimEnd().length, replacement: after }];

  const edits: Replacement[] = [];
  for (const { added, removed, count } of parts) {
    const gone = added ? '' : old.splice(0, count).join('');
    const replacement = removed ? '' : next.splice(0, count).join('');
    const start = at;
    at += gone.length;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    // "Edvard Lunn" for "Ana Ruiz" is one change, though they share a space.
    const gap = last && before.slice(last.end, start);
    if (last && !gap?.trim()) Object.assign(last, { end: at, replacement: last.replacement + gap + replacement });
    else edits.push({ start, end: at, replacement });
  }
  return edits;
}

type Pair = [before: number | undefined, after: number | undefined];

/** Which paragraph became which, in order: the equal ones first, between them the alike, and between those any. */
export function pairParagraphs(before: string[], after: string[]): Pair[] {
  const describe = (text: string, index: number) => ({
    index,
    key: squeeze(text.trim()),
    words: new Set(tokensOf(text).filter((token) => /[\p{L}\p{N}]/u.test(token))),
  });
  type Item = ReturnType<typeof describe>;
  const isEqual = (a: Item, b: Item) => a.key === b.key;
  const isAlike = (a: Item, b: Item) =>
    2 * [...a.words].filter((word) => b.words.has(word)).length > Math.min(a.words.size, b.words.size);

  function pair(old: Item[], next: Item[], [comparator, ...looser]: (typeof isEqual)[]): Pair[] {
    const parts = comparator && diffArrays(old, next, { comparator, maxEditLength });
    const zip = (a: Item[], b: Item[]) =>
      Array.from({ length: Math.max(a.length, b.length) }, (_, at): Pair => [a[at]?.index, b[at]?.index]);
    if (!parts) return zip(old, next);
    const pairs: Pair[] = [];
    const [gone, come]: [Item[], Item[]] = [[], []];
    for (const { added, removed, count } of parts) {
      const [a, b] = [added ? [] : old.splice(0, count), removed ? [] : next.splice(0, count)];
      if (!added && !removed) pairs.push(...pair(gone.splice(0), come.splice(0), looser), ...zip(a, b));
      else (added ? come : gone).push(...a, ...b);
    }
    return [...pairs, ...pair(gone, come, looser)];
  }
  return pair(before.map(describe), after.map(describe), [isEqual, isAlike]);
}
