import type { Claim } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';
import { overlaps, sliceOf } from '../../../tools/text/ranges.ts';
import { splitBlocks } from '../../../tools/text/split-blocks.ts';
import type { Review } from './review.ts';

/** One request. `range` is what it settles; the text that is sent starts at `offset`, after the blank lines. */
export interface Run {
  range: Range;
  offset: number;
  text: string;
  preceding: string;
}

/** A long draft goes in parts, so that what the writer types meanwhile is checked between them. */
const RUN_LENGTH = 4000;
/** How much of the text before a part goes with it, beside the headings. */
const LOOK_BACK = 4000;
const LONG_BLOCK = 1000;
const HEADING = /^\s*#{1,6} /;
const STRUCTURE = /^\s*(?:[-*+•>]\s|\d+[.)]\s|```|~~~|<)|\|/m;

/** The first paragraphs that wait to be checked, with those that depend on them. */
export function planRun(text: string, { stale, findings }: Review): Run | undefined {
  if (!stale.length) return undefined;
  const blocks = splitBlocks(text).flatMap((block) => splitLines(text, block));
  const isStale = (block: Range) => stale.some((range) => overlaps(range, block));
  const isHeading = (block: Range) => HEADING.test(sliceOf(text, block));
  const first = blocks.findIndex(isStale);
  const range = { ...(blocks[first] ?? { start: 0, end: text.length }) };

  let isUnderNewHeading = isHeading(range);
  for (const block of blocks.slice(first + 1)) {
    if (isHeading(block)) isUnderNewHeading = isStale(block);
    const opener = findings.find((finding) => overlaps(finding, block));
    const isAffected = isStale(block) || isUnderNewHeading || (opener && borrowsSubject(opener.claim));
    if (!isAffected || block.end - range.start > RUN_LENGTH) break;
    range.end = block.end;
  }

  const offset = range.start + (/^\s*\n/.exec(sliceOf(text, range))?.[0].length ?? 0);
  const before = blocks.slice(0, first).filter((block) => isHeading(block) || block.end > range.start - LOOK_BACK);
  const preceding = before.map((block) => sliceOf(text, block)).join('');
  return { range, offset, text: text.slice(offset, range.end), preceding };
}

/** As "It opened in 1932" does, when it is read as "The bridge opened in 1932". */
export function borrowsSubject(claim: Claim): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const written = new Set(wordsOf(claim.span.text));
  return wordsOf(claim.statement).some((word) => !written.has(word));
}

/** Text from a word processor has one line break between paragraphs, which makes it all one block of Markdown. */
function splitLines(text: string, block: Range): Range[] {
  const source = sliceOf(text, block);
  if (source.length < LONG_BLOCK || STRUCTURE.test(source)) return [block];
  const breaks = source.matchAll(/(?<=[.!?。！？]["”’»)]? *)\n(?=[\p{Lu}\p{Lo}"“«])/gu);
  const ends = [...Array.from(breaks, ({ index }) => block.start + index), block.end];
  return ends.map((end, at) => ({ start: ends[at - 1] ?? block.start, end }));
}
