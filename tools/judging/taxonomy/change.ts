import type { Range, Replacement } from '../../../domain/text.ts';
import { applyEdits } from '../../text/edits.ts';
import type { ReasoningClass } from './classes.ts';
import type { Grounds } from './grounds.ts';

/** One way to alter a supported sentence or its sources. Where both are given, making both keeps it supported. */
export interface Change {
  class: ReasoningClass;
  /** Of the sentence when only one side is altered. */
  label: 'supported' | 'refuted' | 'unsupported' | 'faulty';
  /** Sorted and disjoint; what they write is at fault, bar the joining words round an addition. */
  edits?: (Replacement & { fault?: string })[];
  /** The altered sources. */
  sources?: string[] | undefined;
  /** The words of the unaltered sentence that those sources leave at fault; undefined when they leave none. */
  faults?: Range[] | undefined;
}

/** Gives the changes of one kind that the evidence plainly settles. */
export type Rule = (grounds: Grounds, random: () => number) => Change[];

export function pick<T>(items: readonly T[], random: () => number): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** The sources with one passage edited; undefined unless its quote stands in just one place. */
export function editQuote({ sources }: Grounds, quote: string, edit: Replacement): string[] | undefined {
  const parts = sources.map(({ text }) => text.split(quote));
  const count = parts.reduce((sum, { length }) => sum + length - 1, 0);
  return count === 1 ? parts.map((around) => around.join(applyEdits(quote, [edit]))) : undefined;
}

/** The word before `range`, in lower case; empty when something else stands there. */
export function wordBefore(text: string, { start }: Range): string {
  return /([\p{L}'’]+) $/u.exec(text.slice(Math.max(0, start - 30), start))?.[1]?.toLowerCase() ?? '';
}
