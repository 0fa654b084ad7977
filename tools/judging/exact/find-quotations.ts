import type { Range } from '../../../domain/text.ts';
import { countWords } from '../../text/sentence-shape.ts';
import { EXAMPLE, NAMING, SAYS, UNSPOKEN } from './cues.ts';

/** The words between a pair of quotation marks. */
export interface Quotation extends Range {
  /** The words that say who spoke; undefined when nothing presents it as someone's words. */
  attribution: string | undefined;
}

/** Each opening mark, with those that close it. */
const CLOSERS = new Map(
  ['""”', '“”"', '„“”"', '«»', '»«', '‹›', '「」', '『』', '‘’', '‚‘’', "''"].map((marks) => [
    marks[0],
    marks.slice(1),
  ]),
);
const MARK = /["“”„«»‹›「」『』‘’‚']/g;
const LONGEST = 3000;
/** How far from a quotation its attribution may stand. */
const REACH = 160;

/** The narrator's words inside a quotation: «Да, — сказала она, — завтра». */
export const INTERRUPTION =
  /[,!?]\s?[–—]\s[^–—\n]{1,120}[,.]\s[–—]\s|, (?:dit|a|ajoute|explique)[^,\n]{0,20}-(?:il|elle),/g;
const SPEECH = new RegExp(SAYS, 'iu');
const HEDGED = new RegExp(`${UNSPOKEN}|${EXAMPLE}`, 'iu');
const NAMES_IT = new RegExp(`${NAMING}[:,]? ?$`, 'iu');
const INTRODUCES = /(?:[:：,，]|\b(?:said|says|saying|stated|states|stating|that)) ?$/;
const TAG = new RegExp(`^[\\s,，–—-]*(?:[^\\s.,，。]{1,30}[.,]? ){0,7}?\\p{sc=Han}{0,12}?${SAYS}`, 'iu');
const SIGNATURE = /^\s*[–—\n]\s?\p{Lu}\S+(?: \p{Lu}\S+){1,3}(?:,.*)?(?<![.!?:])$/u;

/** The outermost quotations of a text that has a sentence to a line. `leadIn` is the line that announced the text. */
export function findQuotations(text: string, leadIn = ''): Quotation[] {
  const pairs = pairMarks(text);
  const quotations: Quotation[] = [];
  for (const [at, pair] of pairs.entries()) {
    const previous = quotations.at(-1);
    const gap = text.slice(Math.max((previous?.end ?? -1) + 1, pair.start - REACH), pair.start - 1);
    const lead = pair.start === 1 ? leadIn : gap.replace(/([:：])\n$/, '$1').replace(/.*\n/s, '');
    const following = text.slice(pair.end + 1, Math.min((pairs[at + 1]?.start ?? Infinity) - 1, pair.end + REACH));
    const tail = following.replace(/(?<=\S)\n.*/s, '');
    // “One,” she said. “Two.”
    const goesOn = /^[\s,，]*(?:and|и|und|et|y|和)?\s*$/.test(gap) || gap.trim() === previous?.attribution;
    const attribution = (goesOn && previous?.attribution) || attribute(lead, text.slice(pair.start, pair.end), tail);
    quotations.push({ ...pair, attribution });
  }
  return quotations;
}

function attribute(lead: string, quoted: string, tail: string): string | undefined {
  const words = quoted.trim();
  if (HEDGED.test(lead) || NAMES_IT.test(lead) || isTitleCase(words)) return undefined;
  const opens = !/\p{L}/u.test(lead);
  // In the middle of a sentence, a capital or a question word opens a name or a topic; Chinese has no such sign.
  const isName =
    /^(?!I\b)(?:\p{Lu}|(?:how|what|why) )/u.test(words) || (/^\p{sc=Han}/u.test(words) && !/[，。！？]/.test(words));
  if (isName && !opens && !INTRODUCES.test(lead)) return undefined;
  const isSetOff = /[,，!?！？。]$/.test(words) || /^\s?[,，–—]/.test(tail);
  const isTagged = (isSetOff && TAG.test(tail) && !tail.startsWith('\n')) || (opens && SIGNATURE.test(tail));
  const interruption = words.match(INTERRUPTION)?.find((aside) => SPEECH.test(aside));
  if (interruption) return interruption;
  if (SPEECH.test(lead)) return lead.trim();
  return isTagged && !HEDGED.test(tail) ? tail.trim() : undefined;
}

function isTitleCase(words: string): boolean {
  const long = words.match(/\p{L}{4,}/gu) ?? [];
  return countWords(words) < 15 && long.length > 0 && long.every((word) => /^\p{Lu}/u.test(word));
}

function pairMarks(text: string): Range[] {
  const pairs: Range[] = [];
  let open: { mark: string; start: number; depth: number } | undefined;
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const [before, after] = [text.charAt(index - 1), text.charAt(index + 1)];
    const isInWord = (unit: string) => /[\p{Lu}\p{Ll}\d]/u.test(unit);
    if (/['’]/.test(mark) && isInWord(before) && isInWord(after)) continue;
    // A quotation of several paragraphs opens each and closes only the last.
    const reopens = mark === open?.mark && /["“']/.test(mark) && /\s/.test(before) && isInWord(after);
    if (open && (reopens || index - open.start > LONGEST)) open = undefined;

    if (!open) {
      const canOpen = !isInWord(before) && (mark === '«' || /\S/.test(after)) && !/^['‘]\d/.test(mark + after);
      if (canOpen && CLOSERS.has(mark)) open = { mark, start: index + 1, depth: 1 };
    } else if (CLOSERS.get(open.mark)?.includes(mark)) {
      if (--open.depth) continue;
      pairs.push({ start: open.start, end: index });
      open = undefined;
    } else if (mark === open.mark) {
      open.depth++;
    }
  }
  return pairs;
}
