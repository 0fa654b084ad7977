import type { Range } from '../../domain/text.ts';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+(?:\\+\\+?|#)?`, 'gu');
const RUSSIAN_ENDING =
  /(?<=[а-я]{3})(?:[аяыи]ми|[ое]го|[ое]му|ия[хм]|и[ияюе]|ией|[аяыи][хм]|[ое][йме]|[аяы][яйе]|ую|[аеиоуыьюяй])$/;
const LONGEST_NAME = 16;

/** A name's words, less case, accents and inflection. It is stricter than a stemmer, which joins "Universe" and "University". */
function foldWords(text: string): (Range & { key: string })[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const lower = word.toLowerCase().normalize('NFC').replace(RUSSIAN_ENDING, '');
    const plain = lower.normalize('NFKD').replace(/\p{M}/gu, '');
    return { start: index, end: index + word.length, key: plain.replace(/(?<=[a-z]{3}[^s\d])s$/, '') };
  });
}

/** The same for every way to write one name. */
export function keyOf(name: string): string {
  return foldWords(name)
    .map(({ key }) => key)
    .join(' ');
}

/** "numberOfEmployees" and "number_of_employees" give "number of employees". */
export function wordsOf(identifier: string): string {
  if (/\s/.test(identifier)) return identifier;
  const spaced = identifier.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|_+/gu, ' ').trim();
  return spaced.replace(/\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase()) || identifier;
}

export interface NameIndex<Value> {
  add(name: string, value: Value): void;
  get(name: string): Value[];
  /** Every name in the text, the longest first. They may overlap. */
  find(text: string): (Range & { values: Value[] })[];
}

export function createNameIndex<Value>(): NameIndex<Value> {
  const byKey = new Map<string, Set<Value>>();
  return {
    add(name, value) {
      const key = keyOf(name);
      if (key) byKey.set(key, (byKey.get(key) ?? new Set<Value>()).add(value));
    },
    get: (name) => [...(byKey.get(keyOf(name)) ?? [])],
    find(text) {
      const words = foldWords(text);
      const found = words.flatMap(({ start }, first) => {
        let key = '';
        return words.slice(first, first + LONGEST_NAME).flatMap((word) => {
          key = key ? `${key} ${word.key}` : word.key;
          const values = byKey.get(key);
          return values ? [{ start, end: word.end, values: [...values] }] : [];
        });
      });
      return found.sort((a, b) => b.end - b.start - (a.end - a.start));
    },
  };
}
