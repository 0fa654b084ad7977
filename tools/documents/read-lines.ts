import { decode, toUtf8 } from './decode.ts';

export interface TextLine {
  /** Counted from 1, blank lines included, as an editor does. */
  number: number;
  /** Null when its bytes are not text. */
  text: string | null;
}

const NEWLINE = 0x0a;

/** The lines that are not blank, trimmed. */
export async function* readTextLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<TextLine> {
  let number = 0;
  for await (const bytes of readLines(toUtf8(chunks))) {
    const text = decode(bytes, 'utf-8')?.trim() ?? null;
    number++;
    if (text !== '') yield { number, text };
  }
}

/** Splits bytes before they are decoded, so that bad bytes spoil one line only. Each line keeps its line feed. */
export async function* readLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...parts, chunk.subarray(start, end + 1)]);
      parts = [];
      start = end + 1;
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}

export function isComplete(line: Buffer): boolean {
  return line.at(-1) === NEWLINE;
}
