/** UTF-16 offsets; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Replacement extends Range {
  replacement: string;
}

/** A sentence, list item, heading or table cell of an answer. */
export interface Sentence {
  kind: 'prose' | 'item' | 'heading' | 'cell';
  /** Where it stands in its block. */
  range: Range;
  /** Plain text that reads on its own: markup dropped, and its header, lead-in, question or referent filled in. */
  statement: string;
  /** For each UTF-16 unit of `statement`, its offset in the block, or -1 for words that were filled in. */
  origin: number[];
  /** Names and headings from the question and the text before it that say what it is about. The first is its likeliest subject. */
  topics: string[];
  /** The labels of its citation marks: "[2]" gives "2". */
  citations: { label: string; range: Range }[];
  /** The addresses that it links to or spells out. */
  links: { url: string; range: Range }[];
}
