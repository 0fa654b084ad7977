import { NOT_TEXT } from './decode.ts';
import { MAX_TEXT_BYTES, oversized, unreadable } from './entry.ts';
import { parseJson } from './parse-json.ts';
import { readTextLines, type TextLine } from './read-lines.ts';

/** A list of objects, or an object that is indented over several lines. */
const WHOLE = /^(?:\[\s*(?:\{|$)|\{$)/;

/**
 * The records of JSON Lines, each as its text. A JSON list, or indented objects as `jq` prints them, are read whole
 * and numbered as if they stood one to a line.
 */
export async function* readJsonRecords(
  chunks: AsyncIterable<Buffer>,
  limit = MAX_TEXT_BYTES,
): AsyncGenerator<TextLine> {
  let isWhole: boolean | undefined;
  let [whole, reached] = ['', 1];
  for await (const { number, text } of readTextLines(chunks, limit)) {
    isWhole ??= WHOLE.test(text ?? '');
    if (!isWhole) {
      yield { number, text };
      continue;
    }
    if (text === null) throw unreadable(NOT_TEXT);
    if (whole.length + text.length + number - reached > limit)
      throw oversized(`A JSON list of over ${Math.floor(limit / 1e6)} MB. Write one record per line.`);
    // Blank lines are put back, so that a mistake is told with its line.
    whole += '\n'.repeat(number - reached) + text;
    reached = number;
  }
  if (!isWhole) return;
  // No line can end inside a string, so "}" and then "{" are two objects.
  const records = parseJson(`[${whole.replace(/(?<=[}\]])(?=\n+[{[])/g, ',')}]`) as unknown[];
  for (const [at, record] of records.flat().entries())
    yield { number: at + 1, text: JSON.stringify(record), isListed: true };
}
