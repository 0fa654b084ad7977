import { MAX_TEXT_BYTES, oversized } from './entry.ts';
import type { Budget } from './parser-main.ts';
import { createParserProcess } from './parser-process.ts';

/** By the file's megabytes. A DOCX file states what it unpacks to, and is refused on that; a PDF does not. */
const BUDGETS = {
  pdf: (size: number) => ({ megabytes: 800 + 4 * size, seconds: 10 + 20 * size }),
  docx: (size: number) => ({ megabytes: 2500 + 4 * size, seconds: 120 }),
} satisfies Record<string, (size: number) => Budget>;

/** It holds nothing between documents, and ends by itself. */
const parser = createParserProcess();

/** The text of a PDF or a DOCX file. `note` says what was left out. */
export async function readBinary(format: keyof typeof BUDGETS, bytes: Uint8Array) {
  const parsed = await parser.parse(format, { bytes }, BUDGETS[format](Math.ceil(bytes.length / 1e6)));
  if (parsed.text.length > MAX_TEXT_BYTES) throw oversized(`Its text is over ${MAX_TEXT_BYTES / 1e6} MB. Split it.`);
  return parsed;
}

/** The parser takes quadratic time over some markup, such as tables that are never closed. */
export async function readLongWikitext(text: string, title: string): Promise<string> {
  return (await parser.parse('wikitext', { text, title }, { megabytes: 1500, seconds: 20 })).text;
}
