import { findWords } from '../text/words.ts';
import type { Scan } from './lexicon.ts';
import type { Quantity } from './quantity.ts';

const MAX_WORDS = 3;
const PLURAL = /[^su']s$|^(people|children|men|women|staff|feet)$/;

export const isEnglishPlural = (word: string) => PLURAL.test(word.toLowerCase());

/** What a number counts: the content words after it, up to the first that looks like the head. */
export function readNoun({ tokens, lexicon }: Scan, at: number): Pick<Quantity, 'nouns' | 'noun'> {
  // Marks out of the same total count the same thing.
  const total =
    tokens[at]?.key === '/'
      ? tokens[at + 1]
      : tokens[at]?.key === 'out' && tokens[at + 1]?.key === 'of'
        ? tokens[at + 2]
        : undefined;
  if (total?.type === 'digits') return { nouns: [`/${total.key}`] };
  const nouns: string[] = [];
  let noun: Quantity['noun'];
  const from = tokens[at]?.key === '-' && tokens[at]?.glued ? at + 1 : at;
  for (const token of tokens.slice(from, from + MAX_WORDS)) {
    if (token.type !== 'word' && token.type !== 'han') break;
    const [word] = findWords(token.text, lexicon.language);
    if (!word || (!word.content && token.type === 'word')) break;
    // A past tense after the noun is the sentence's verb.
    if (noun && lexicon.language === 'en' && token.key.endsWith('ed')) break;
    nouns.push(word.term);
    noun = { start: token.start, end: token.end };
    if (from > at || (lexicon.language === 'en' ? PLURAL.test(token.key) : nouns.length === 2)) break;
  }
  return noun ? { nouns, noun } : {};
}
