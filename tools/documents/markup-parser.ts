import { type Handler, Parser, type ParserOptions } from 'htmlparser2';
import { MAX_TEXT_BYTES, oversized } from './entry.ts';

/** Each tag costs the parser a pass over those that are open. */
const MAX_DEPTH = 5000;

type Handlers = Pick<Handler, 'onopentag' | 'ontext' | 'onclosetag'>;

/** Parses HTML or XML of any length in bounded memory. It expands no entity that a document declares. */
export function createMarkupParser({ onopentag, ontext, onclosetag }: Handlers, options?: ParserOptions) {
  let [depth, sinceTag] = [0, 0];
  const parser = new Parser(
    {
      onopentag(...tag) {
        sinceTag = 0;
        if (++depth > MAX_DEPTH) throw oversized(`Over ${MAX_DEPTH} of its tags are open at once. Close them.`);
        onopentag(...tag);
      },
      ontext,
      onclosetag(...tag) {
        depth--;
        onclosetag(...tag);
      },
    },
    options,
  );
  return {
    write(text: string): void {
      sinceTag += text.length;
      parser.write(text);
      if (sinceTag > MAX_TEXT_BYTES) throw oversized(`One of its elements is over ${MAX_TEXT_BYTES / 1e6} MB.`);
    },
    end: () => parser.end(),
    /** Of the tag that is being handled. */
    range: () => ({ start: parser.startIndex, end: parser.endIndex + 1 }),
  };
}
