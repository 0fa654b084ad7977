import type { Range, Replacement } from '../../domain/text.ts';
import { sliceOf } from '../../tools/text/ranges.ts';
import { withCaseOf } from '../../tools/text/with-case-of.ts';
import { findWords, type Word } from '../../tools/text/words.ts';

type Slip = (words: Word[], text: string) => Replacement | undefined;

/** English forms that share no stem. */
const AGREEING = ['is are', 'was were', 'has have', 'a an', 'does do', 'this these', 'it they'].map((pair) =>
  pair.split(' '),
);

/**
 * Makes the slips of a careless edit: words cut at the wrong place, pasted from elsewhere, or in the wrong form. Some
 * results are still good sentences; they look like the originals, so a head learns to give them little doubt.
 */
export function createGarbler(corpus: string[], language: string, random: () => number) {
  const below = (count: number) => Math.floor(random() * count);
  const pick = <Item>(items: Item[]) => items[below(items.length)] as Item;
  const forms = new Map<string, Set<string>>();
  for (const text of corpus) {
    for (const word of findWords(text, language))
      forms.set(word.term, (forms.get(word.term) ?? new Set()).add(sliceOf(text, word).toLowerCase()));
  }
  const runIn = (words: Word[], longest: number): Range => {
    const first = below(words.length);
    const last = words[Math.min(words.length - 1, first + below(longest))] as Word;
    return { start: (words[first] as Word).start, end: last.end };
  };
  const borrowed = (longest: number) => {
    const text = pick(corpus);
    return sliceOf(text, runIn(findWords(text, language), longest));
  };
  const space = language === 'zh' ? '' : ' ';

  const cutInside: Slip = (words) => {
    const first = 1 + below(words.length - 2);
    const [before, next] = [words[first - 1], words[first + 1 + below(Math.min(7, words.length - first - 1))]];
    if (!before || !next) return undefined;
    // The punctuation before the cut stays or goes.
    return random() < 0.5
      ? { start: before.end, end: next.start, replacement: space }
      : { start: (words[first] as Word).start, end: next.start, replacement: '' };
  };
  const cutEnd: Slip = (words) => ({
    start: (words[below(words.length - 1)] as Word).end,
    end: (words.at(-1) as Word).end,
    replacement: '',
  });
  const cutStart: Slip = (words, text) => {
    const { start } = words[1 + below(words.length - 2)] as Word;
    return { start: 0, end: start + 1, replacement: text.charAt(start).toUpperCase() };
  };
  const paste: Slip = (words) => ({ ...runIn(words, 3), replacement: borrowed(4) });
  const insert: Slip = (words) => {
    const { start } = pick(words.slice(1));
    return { start, end: start, replacement: (language === 'en' && random() < 0.3 ? 'not' : borrowed(2)) + space };
  };
  const inflect: Slip = (words, text) => {
    const options = words.flatMap((word) => {
      const written = sliceOf(text, word).toLowerCase();
      const pair = language === 'en' ? AGREEING.find((both) => both.includes(written)) : undefined;
      const others = (pair ?? [...(forms.get(word.term) ?? [])]).filter((form) => form !== written);
      return others.length ? new Array<Replacement>(pair ? 4 : 1).fill({ ...word, replacement: pick(others) }) : [];
    });
    const edit = options[below(options.length)];
    return edit && { ...edit, replacement: withCaseOf(sliceOf(text, edit), edit.replacement) };
  };
  const slips = [cutInside, cutInside, cutInside, cutEnd, cutEnd, cutStart, paste, insert, inflect, inflect];

  return (text: string): Replacement | undefined => {
    const words = findWords(text, language);
    return words.length < 4 ? undefined : pick(slips)(words, text);
  };
}
