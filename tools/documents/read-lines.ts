import { decode, toUtf8 } from './decode.ts';
import { MAX_TEXT_BYTES, oversized } from './entry.ts';

export interface TextLine {
  /** Counted from 1, blank lines included, as an editor does. */
  number: number;
  /** Null when its bytes are not text. */
  text: string | null;
  /** Set when `number` is its place in a JSON list instead. */
  isListed?: true;
}

const NEWLINE = 0x0a;
const RETURN = 0x0d;
/** A comment, and the fence round lines that were copied from a chat. */
const NO_RECORD = /^(?:$|\/\/|```\w*$)/;

/** The records of JSON Lines, trimmed. Bytes are split before they are decoded, so that bad ones spoil one line only. */
export async function* readTextLines(chunks: AsyncIterable<Buffer>, limit?: number): AsyncGenerator<TextLine> {
  let [number, open, afterReturn] = [0, '', false];
  function* take(chunk: string): Generator<TextLine> {
    const lines = chunk.slice(afterReturn && chunk.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk ? chunk.endsWith('\r') : afterReturn;
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    for (const line of lines) {
      const text = line && (decode(Buffer.from(line, 'latin1'), 'utf-8')?.trim() ?? null);
      number++;
      if (text === null || !NO_RECORD.test(text)) yield { number, text };
    }
  }
  for await (const chunk of withShortLines(toUtf8(chunks), limit)) yield* take(chunk.toString('latin1'));
  yield* take('\n');
}

/** Passes a stream on, until a line of it would be too much to hold. */
export async function* withShortLines(chunks: AsyncIterable<Buffer>, limit = MAX_TEXT_BYTES): AsyncGenerator<Buffer> {
  let length = 0;
  for await (const chunk of chunks) {
    length = chunk.includes(NEWLINE) || chunk.includes(RETURN) ? 0 : length + chunk.length;
    if (length > limit) throw oversized(`A line is over ${Math.floor(limit / 1e6)} MB. Write one record per line.`);
    yield chunk;
  }
}

/** Of a file that we wrote. Each line keeps its line feed. */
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
