import type { Passage } from '../../../domain/evidence.ts';
import type { FileDocument } from '../../documents/entry.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { keyToWords } from '../passages/key-to-words.ts';
import { joinHeadings } from '../passages/piece.ts';
import { readRow } from '../passages/read-table.ts';
import { splitPassages } from '../passages/split-passages.ts';
import { readWikitext } from '../wikipedia/read-wikitext.ts';

export type PassageWords = Pick<Passage, 'quote' | 'text' | 'heading'>;

/** A passage gets its origin when it is read back. */
const NO_ORIGIN = { id: '', authority: 0, private: true };
const SAMPLE_ROWS = 50;
const LEAST_SAMPLE = 300;
/** Whatever a shorter page holds, it is read in a second. */
const LONG_PAGE = 30_000;

async function readPage(wikitext: string, title: string): Promise<string> {
  if (wikitext.length < LONG_PAGE) return readWikitext(wikitext, title);
  return (await import('../../documents/read-apart.ts')).readLongWikitext(wikitext, title);
}

export async function splitDocument(document: FileDocument): Promise<{ language: string; passages: PassageWords[] }> {
  const { markup, title = '', table } = document;
  const text = markup ? await readPage(document.text, title) : document.text;
  const opening = table ? [text, ...table.rows.slice(0, SAMPLE_ROWS)].join('\n') : text;
  // Read whole, a short document would take longer to place in a language than to index.
  const language = detectLanguage(opening.slice(0, Math.max(LEAST_SAMPLE, opening.length / 5)));
  const prose: PassageWords[] = splitPassages({ origin: NO_ORIGIN, text }, language);
  if (!table) return { language, passages: prose };

  const headers = table.headers.map((header) => joinHeadings(header.includes('_') ? keyToWords(header) : header));
  const caption = joinHeadings(prose[0]?.text ?? '');
  const rows = table.rows.flatMap((row) =>
    Array.from(
      readRow(row, { start: 0, end: row.length }, { ...table, headers }, caption, language),
      ({ start, end, text, heading }) => ({ quote: row.slice(start, end), text, heading }),
    ),
  );
  return { language, passages: [...prose, ...rows.filter(({ text }) => text)] };
}
