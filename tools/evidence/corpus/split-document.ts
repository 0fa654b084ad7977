import type { Passage } from '../../../domain/evidence.ts';
import type { FileDocument } from '../../documents/entry.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { splitPassages } from '../passages/split-passages.ts';
import { readWikitext } from '../wikipedia/read-wikitext.ts';

/** The passages get their origin when they are read back. */
const NO_ORIGIN = { id: '', authority: 0, private: true };

export async function splitDocument(document: FileDocument): Promise<{ language: string; passages: Passage[] }> {
  const text = document.markup ? await readWikitext(document.text, document.title ?? '') : document.text;
  const language = detectLanguage(text);
  return { language, passages: splitPassages({ origin: NO_ORIGIN, text }, language) };
}
