import type { Range } from '../../domain/text.ts';
import { CALENDAR, isCommonOpener, TITLES, wordSet } from './lexicon.ts';

const STOP_OR_BREAK = /[.!?…。！？।؟]+|[\n\r\u2028\u2029]/g;
const CLOSERS = /(?:["'”’»“)\]」』）》*_]|[ \u00a0\u202f]»){0,8}/y;
const CITATIONS = /(?: ?(?:\[\^?[a-z]{0,8} ?\d[\d, –-]{0,20}\](?!\()|【[^】\n]{1,30}】)){0,20}/iy;
const NEXT_WORD = /[^\S\n\r]{0,40}["'“‘«„([*_¿¡]{0,4}([\p{L}\p{N}]{0,30})(.?)/uy;
const WORD_PART = /[\p{L}\p{N}.]/u;
const LIST_MARKER = /^(?:[-*+•|#>]|\w{1,2}[.)]\s)/;

/** Abbreviations that lead into more words. */
const LEADING =
  wordSet(`e.g i.e vs v cf viz approx ca incl excl esp st mt ste z.b d.h bzw ggf inkl zzgl vgl evtl sog bspw
  p.ex env ej aprox ул им см т.е т.к напр св ок`);
/** Abbreviations that close a sentence only when an ordinary opening word follows. */
const TRAILING = wordSet('inc ltd co corp bros jr sr dept univ ave blvd rd ft al ph.d г д');
/** Abbreviations, some of them also words, that close a sentence only when a capital follows. */
const SHORT =
  wordSet(`etc no nos vol vols fig figs eq pp ch sec art para ed est ext tel min max avg misc oz lb lbs tsp tbsp
  sq hrs rm bldg apt nr abs mio mrd usw okt dez núm pág janv févr руб коп тыс млн млрд гг стр др т.д т.п`);
/** Words that a line does not end on unless it was wrapped. */
const UNFINISHED = wordSet(
  'a an the of and or to in by with from at for as than its their der die das und le la de el и в',
);
const WRAP_WIDTH = 50;

/** The sentences of a plain text, trimmed. Only white space lies between them. */
export function splitSentences(text: string, language: string): Range[] {
  const sentences: Range[] = [];
  let start = 0;
  let lineStart = 0;
  const close = (end: number) => {
    const piece = text.slice(start, end);
    const length = piece.trim().length;
    const first = end - piece.trimStart().length;
    if (length) sentences.push({ start: first, end: first + length });
    start = end;
  };
  for (const { 0: mark, index } of text.matchAll(STOP_OR_BREAK)) {
    if (index < start || (mark === '\r' && text[index + 1] === '\n')) continue;
    if (/\s/.test(mark)) {
      if (!isWrapped(text.slice(lineStart, index).trim(), text.slice(index + 1, index + 40))) close(index);
      lineStart = index + 1;
    } else {
      const end = findEnd(text, { start: index, end: index + mark.length }, start, language);
      if (end) close(end);
    }
  }
  close(text.length);
  return sentences;
}

function isWrapped(line: string, following: string): boolean {
  const next = following.replace(/^[ \t]+/, '');
  if (!/^\S/.test(next) || LIST_MARKER.test(next) || /^[\w ]{1,30}[:=]/.test(next)) return false;
  const lowerNext = /^\p{Ll}/u.test(next);
  const unfinished = line.endsWith(',') || UNFINISHED.has(line.slice(line.lastIndexOf(' ') + 1));
  if (line.length < WRAP_WIDTH) return unfinished && lowerNext;
  return unfinished || (lowerNext && !/[:|]$/.test(line));
}

/** Where the sentence ends, its closing quotes and citation marks included, if this stop ends one. */
function findEnd(text: string, stop: Range, sentenceStart: number, language: string): number | undefined {
  const mark = text.slice(stop.start, stop.end);
  const wide = /[。！？]/.test(mark);
  // In Chinese a “ after the stop opens the next sentence; in German it closes this one.
  const closed = wide && text[stop.end] === '“' ? stop.end : skip(CLOSERS, text, stop.end);
  const end = skip(CITATIONS, text, closed);
  if (wide) return /[，、とっ]/.test(text.charAt(end)) && closed > stop.end ? undefined : end;

  NEXT_WORD.lastIndex = end;
  const [, next = '', afterNext = ''] = NEXT_WORD.exec(text) ?? [];
  let wordStart = stop.start;
  while (wordStart > Math.max(sentenceStart, stop.start - 30) && WORD_PART.test(text.charAt(wordStart - 1)))
    wordStart--;
  const word = text.slice(wordStart, stop.start);

  if (/\S/.test(text.charAt(end))) {
    if (mark !== '.' && /^\p{sc=Han}/u.test(next)) return end;
    // Scraped text loses the space between sentences: "was closed.The road".
    const runOn = /^\p{Ll}{3,}$/u.test(word) && text[wordStart - 1] === ' ' && afterNext === ' ';
    return runOn && /^\p{Lu}\p{Ll}/u.test(next) && isCommonOpener(next, language) ? end : undefined;
  }
  if (!next && (afterNext === '.' || afterNext === ',')) return undefined;
  const lowerNext = /^\p{Ll}+$/u.test(next);
  if (lowerNext && (closed > stop.end || /\.\.|…/.test(mark))) return undefined;
  if (mark !== '.') return word === 'Yahoo' || (lowerNext && /^\p{Lu}/u.test(word)) ? undefined : end;
  if (end > closed) return end;

  const alone = wordStart - sentenceStart < 20 && !/[\p{L}\p{N}]/u.test(text.slice(sentenceStart, wordStart));
  if (alone && /^\d{1,2}$/.test(word)) return undefined;
  return endsAfter(word, next, afterNext, language) ? end : undefined;
}

function endsAfter(word: string, next: string, afterNext: string, language: string): boolean {
  const lower = word.toLowerCase();
  const capitalNext = /^\p{Lu}/u.test(next);
  const opensNext = capitalNext && afterNext !== '.' && isCommonOpener(next, language);
  if (TITLES.has(lower)) return /^\p{Lu}\p{Ll}/u.test(word) ? false : opensNext;
  if (LEADING.has(lower)) return /^(?:St|V|CA|см)$/.test(word) && opensNext;
  if (/^[ap]\.m$/.test(lower)) return /^\p{Lu}\p{Ll}/u.test(next) && !CALENDAR.has(next.toLowerCase());
  if (SHORT.has(lower) || (lower.length < 5 && CALENDAR.has(lower))) return capitalNext;
  if (language === 'en' && /^[gmsl]$/.test(word)) return capitalNext;
  if (TRAILING.has(lower) || /^(?:\p{L}\.)*\p{L}$/u.test(word)) return opensNext;
  if (language === 'de' && /^\d{1,2}$/.test(word)) return opensNext;
  // Before a small letter, a short word is more likely an abbreviation that no list holds.
  return !/^\p{Ll}+$/u.test(next) || language === 'en' || word.length > 5;
}

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return from + (pattern.exec(text)?.[0].length ?? 0);
}
