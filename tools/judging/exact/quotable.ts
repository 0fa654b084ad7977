import type { Passage } from '../../../domain/evidence.ts';
import { sliceOf } from '../../text/ranges.ts';
import { findQuotations, INTERRUPTION } from './find-quotations.ts';
import { indexText } from './text-index.ts';

/** A place where some words stand in the evidence. */
export interface Occurrence {
  /** Undefined in a title, a heading or a user's turn. */
  passage: Passage | undefined;
  /** As in `Quotation`. */
  attribution: string | undefined;
  /** The text round it. */
  context: string;
}

export type Quotable = (words: string) => Generator<Occurrence>;

/** The answer's reader drops addresses and citation marks, so they must not count here. */
const UNREAD = /https?:\/\/\S+|\[\d{1,3}\]/g;
const CONTEXT = 4000;
/** Keeps a match from running on from one document into the next. */
const BORDER = '\n0000\n';

/** Indexes passages, and other texts that may be quoted, once as written and once with only what is spoken in them. */
export function indexQuotable(passages: Passage[], others: string[]): Quotable {
  const starts: number[] = [];
  let text = '';
  for (const [at, passage] of passages.entries()) {
    text += passages[at - 1]?.origin === passage.origin ? '\n' : BORDER;
    starts.push(text.length);
    text += passage.text.replace(UNREAD, '');
  }
  const end = text.length;
  const labels = new Set(passages.flatMap(({ origin, heading }) => [origin.title ?? '', heading]));
  text += ['', ...labels, ...others].join(BORDER);

  const quotations = findQuotations(text);
  const quotationStarts = quotations.map(({ start }) => start);
  const spokenStarts: number[] = [];
  let spoken = '';
  for (const quotation of quotations) {
    spokenStarts.push(spoken.length);
    spoken += `${sliceOf(text, quotation).replace(INTERRUPTION, ' ')}\n`;
  }
  const [findWritten, findSpoken] = [indexText(text), indexText(spoken)];

  const occurrenceAt = (offset: number): Occurrence => {
    const quotation = quotations[lastAtOrBefore(quotationStarts, offset)];
    return {
      passage: offset < end ? passages[lastAtOrBefore(starts, offset)] : undefined,
      attribution: quotation && offset < quotation.end ? quotation.attribution : undefined,
      context: text.slice(Math.max(0, offset - CONTEXT), offset + CONTEXT),
    };
  };
  return function* (words) {
    for (const offset of findWritten(words)) yield occurrenceAt(offset);
    for (const offset of findSpoken(words))
      yield occurrenceAt(quotationStarts[lastAtOrBefore(spokenStarts, offset)] ?? 0);
  };
}

/** The index of the last of some rising numbers that does not pass `limit`; -1 when all do. */
export function lastAtOrBefore(rising: number[], limit: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rising[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
