import type { Excerpt, Token } from '../../domain/answerer.ts';
import type { Range } from '../../domain/text.ts';
import { wordSet } from '../text/lexicon.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';
import { tagWords } from '../text/tag-words.ts';

/** Sentences are read together up to `packed`, so that "It" has its referent. A longer one than `most` is cut. */
const LENGTH = { packed: 400, most: 700, tokens: 150 };
const TOKEN = /\p{N}+(?:[.,:]\p{N}+)+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]{1,40}|\S/gu;
const LINKS = wordSet(`of for in on at to and the a an with by from s de del di da du la le van von der
  в во на с со для по из и о об от к без при над под между через`);
const OTHER_FUNCTION_WORDS = wordSet(`is are was were be been has have had it its they their he she his her which who
  whose where that this these those there also but or as not we our you your
  это что как который которая которое которые которых он она оно они мы вы я не но или а был была было были также же бы ли`);
const RUSSIAN_VERB = /(?:[аяуею]ет(?:ся)?|[аяую]ют(?:ся)?|[ия]тся|л(?:ся|[аои]сь)|овал[аои]?)$/;

/**
 * The tags: N a noun or an unknown word, A an adjective, G a verb that may head or modify a term, P a word with a
 * capital or in a foreign script, D digits, L a linking word, F any other function word or a finite verb, "-" a mark
 * inside a word, and `,.()"$` for marks like themselves. Anything else is "x".
 */
export const TAGS = 'NAGPDLF-,.()"$x';

/** Cuts a text into excerpts, at paragraphs and sentences. Nothing but white space is left out, and no range of `whole` is cut. */
export function splitExcerpts(text: string, language: string, whole: Range[] = []): Excerpt[] {
  const ranges: Range[] = [];
  for (const sentence of splitSentences(text, language).flatMap((range) => cutLong(text, range))) {
    const last = ranges.at(-1);
    const joins =
      last && sentence.end - last.start <= LENGTH.packed && !/\n\s*\n/.test(text.slice(last.end, sentence.start));
    const fits = joins && countTokens(text.slice(last.start, sentence.end)) <= LENGTH.tokens;
    if (last && (fits || whole.some(({ start, end }) => start < last.end && end > last.end))) last.end = sentence.end;
    else ranges.push(sentence);
  }
  return ranges.map((range) => ({ ...range, language, ...tokenise(sliceOf(text, range), language) }));
}

const countTokens = (text: string) => text.match(TOKEN)?.length ?? 0;

function cutLong(text: string, sentence: Range): Range[] {
  const pieces: Range[] = [];
  let count = 0;
  for (const { 0: token, index } of sliceOf(text, sentence).matchAll(TOKEN)) {
    const [start, last] = [sentence.start + index, pieces.at(-1)];
    const end = start + token.length;
    if (last && end - last.start <= LENGTH.most && ++count < LENGTH.tokens) last.end = end;
    else {
      pieces.push({ start, end });
      count = 0;
    }
  }
  return pieces;
}

function tokenise(text: string, language: string): Pick<Excerpt, 'text' | 'tokens'> {
  const parts = language === 'en' ? tagWords(text) : [];
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: word, index }): Token => {
    const range = { start: index, end: index + word.length };
    if (!/[\p{L}\p{N}]/u.test(word)) return { ...range, text: word, tag: tagMark(text, range) };
    const part = parts.find((one) => overlaps(one, range))?.tag;
    const byPart = part === 'ADJ' ? 'A' : part === 'VERB' ? 'G' : undefined;
    return { ...range, text: word, tag: tagWord(word, language) ?? byPart ?? 'N' };
  });
  return { text, tokens };
}

function tagMark(text: string, range: Range): string {
  const mark = sliceOf(text, range);
  const isInner = /\S/.test(text.charAt(range.start - 1)) && /[\p{L}\p{N}]/u.test(text.charAt(range.end));
  if (mark === '&' || (isInner && /[-‐‑–/.'’_:@+]/.test(mark))) return '-';
  if (/["“”„«»'‘’]/.test(mark)) return '"';
  if (/[\p{Sc}%+#~!]/u.test(mark)) return '$';
  return ',.()'.includes(mark) ? mark : 'x';
}

function tagWord(word: string, language: string): string | undefined {
  if (/^\p{N}/u.test(word)) return 'D';
  if (/\p{Lu}/u.test(word) || (language === 'ru' && /[a-z]/.test(word) && !LINKS.has(word))) return 'P';
  if (LINKS.has(word)) return 'L';
  if (OTHER_FUNCTION_WORDS.has(word) || RUSSIAN_VERB.test(word)) return 'F';
  if (/[аеия]ть(?:ся)?$/.test(word)) return 'G';
  return /(?:[ыи][йех]|[ое]го|ая|ую|[ыи]ми)$/.test(word) ? 'A' : undefined;
}
