import type { Nodes } from 'mdast';
import type { Range, Sentence } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';

export interface RemovalOptions {
  language: string;
  /** The text that stays before the block. */
  before: string;
  /** The text after the block, which is not edited. */
  after: string;
  /**
   * Whether a sentence that stays may be given its pronoun's referent, or a lead-in a new count. Both change what it
   * claims, so the caller must check it again. Otherwise the doomed sentence is spared.
   */
  mayRestate: boolean;
}

/** One attempt at removing sentences. If it spares any, the next attempt is made without them. */
export interface Plan extends RemovalOptions {
  block: string;
  all: Sentence[];
  going: Sentence[];
  /** The ranges that leave each paragraph, in order. */
  cuts: Map<Nodes, Range[]>;
  /** Nodes of which nothing is left. */
  emptied: Set<Nodes>;
  /** Sentences that turned out not to go cleanly. */
  spared: Set<Sentence>;
}

export const endingBy = (sentences: Sentence[], offset: number) =>
  countLeading(sentences, ({ range }) => range.end <= offset);
export const startingBefore = (sentences: Sentence[], offset: number) =>
  countLeading(sentences, ({ range }) => range.start < offset);
export const within = (sentences: Sentence[], { start, end }: Range) =>
  sentences.slice(endingBy(sentences, start), startingBefore(sentences, end));

/** Spares the last doomed sentence in a range, so that the range is not emptied. */
export function spare({ going, spared }: Plan, range: Range): void {
  const last = within(going, range).at(-1);
  if (last) spared.add(last);
}
