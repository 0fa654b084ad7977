import type { Range } from '../../domain/text.ts';
import { CALENDAR, isCommonOpener, TITLES, wordSet } from './lexicon.ts';
import { splitSentences } from './split-sentences.ts';

const LETTER = '[\\p{Lu}\\p{Ll}\\p{M}\\d]';
// Initials keep their stops; a word keeps inner joiners ("A&M", "O'Neill", "Node.js") and a tail such as "++".
const TOKEN = new RegExp(
  `(?:\\p{Lu}\\.){2,}|${LETTER}+(?:(?:[&.]|-(?=[\\p{Lu}\\d])|(?<=\\b[ODN])['’](?=\\p{Lu}))${LETTER}+)*(?:\\+\\+|#)?`,
  'gu',
);
/** Chinese has no capitals: titles stand in brackets, and foreign names are joined by a dot. */
const BRACKETED = /(?<=[《「])[^《》「」\n]{1,30}(?=[》」])/g;
const LINKS = wordSet('of the upon de del della di da du des la le van von der den bin ibn al y zu');
const ROLES = wordSet('president senator professor doctor sir dame ceo cfo cto herr frau monsieur madame señor señora');
const NAME_PREFIXES = wordSet('St Mt Ft');
/** In German every noun has a capital; a lone one is taken for a name only after these. */
const GERMAN_CUES = wordSet('in aus nach von bei namens heißt ist und');

interface Token extends Range {
  text: string;
}

/** Runs of words that look like proper names, in order. */
export function findNames(text: string, language: string): Range[] {
  const sentences = splitSentences(text, language).map(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(TOKEN), ({ 0: word, index }) => ({
      start: start + index,
      end: start + index + word.length,
      text: word,
    })),
  );
  const spellings = new Set(sentences.flatMap((tokens) => tokens.map((token) => token.text)));
  const names = sentences.flatMap((tokens) => findRuns(text, tokens, spellings, language));
  const bracketed = Array.from(text.matchAll(BRACKETED), ({ 0: name, index }) => ({
    start: index,
    end: index + name.length,
  }));
  let end = 0;
  return [...bracketed, ...names]
    .sort((a, b) => a.start - b.start)
    .filter((name) => {
      if (name.start < end) return false;
      end = name.end;
      return true;
    });
}

function findRuns(text: string, tokens: Token[], spellings: Set<string>, language: string): Range[] {
  const gapBefore = (index: number) => text.slice(tokens[index - 1]?.end ?? 0, tokens[index]?.start);
  const opens = (index: number) => index === 0 || /[:"“•(|]\s?$|\s[-–—]\s$/.test(gapBefore(index).slice(-3));
  const isName = (index: number) => {
    const word = tokens[index]?.text ?? '';
    if (!/^\p{Ll}{0,3}\p{Lu}/u.test(word) || /^(?:I|[AP]M|[AP]\.M\.|OK)$/.test(word)) return false;
    const lower = word.toLowerCase();
    const nextWord = gapBefore(index + 1) === ' ' ? (tokens[index + 1]?.text ?? '') : '';
    if (ROLES.has(lower) || (TITLES.has(lower) && /^.\p{Ll}/u.test(word))) return false;
    if (CALENDAR.has(lower) && !opens(index) && /^\p{Lu}\p{Ll}/u.test(nextWord)) return !/days?$/.test(lower);
    if (CALENDAR.has(lower)) return false;
    const initial = word.length === 1 && gapBefore(index + 1) === '. ';
    return initial || /.\p{Lu}/u.test(word) || !(opens(index) && isCommonOpener(word, language));
  };
  const joins = (index: number) => {
    const gap = gapBefore(index);
    const previous = tokens[index - 1]?.text ?? '';
    return /^(?:[ \u00a0]| & )$/.test(gap) || (gap === '. ' && (previous.length === 1 || NAME_PREFIXES.has(previous)));
  };
  /** The index of the next word of a name that has reached `last`, past at most two linking words. */
  const extend = (last: number) => {
    for (let index = last + 1; index <= last + 3 && index < tokens.length && joins(index); index++) {
      const word = tokens[index]?.text ?? '';
      if (isName(index) || (index === last + 1 && word === 'May' && !/^\d/.test(tokens[index + 1]?.text ?? '')))
        return index;
      if (!LINKS.has(word) || (index === last + 1 && word === 'the') || (language === 'de' && word.startsWith('de')))
        break;
    }
    return undefined;
  };
  const isOrdinary = (index: number, word: string) => {
    if (word.length === 1) return opens(index) || /[\d°]\s?$/.test(text.slice(0, tokens[index]?.start).slice(-2));
    if (!/^\p{Lu}\p{Ll}+$/u.test(word)) return false;
    if (!opens(index)) return language === 'de' && !GERMAN_CUES.has(tokens[index - 1]?.text ?? '');
    const next = gapBefore(index + 1) === ' ' ? (tokens[index + 1]?.text ?? '') : '';
    const isVerb =
      /^(?:the|an?|your|me|it|them)$/.test(next) || /ed (?:in|on|at|by|as|with|to|for)$/.test(`${word} ${next}`);
    return (
      isVerb || spellings.has(word.toLowerCase()) || /(?:[a-z]{3}[aiu]lly|ously|tely|[ts]ions?|ments?)$/.test(word)
    );
  };

  const runs: Range[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const token = tokens[first];
    if (!token || !isName(first)) continue;
    let last = first;
    for (let next = extend(last); next !== undefined; next = extend(last)) last = next;
    if (last > first || !isOrdinary(first, token.text))
      runs.push({ start: token.start, end: tokens[last]?.end ?? token.end });
    first = last;
  }
  return runs;
}
