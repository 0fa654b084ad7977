import { extractText, getDocumentProxy } from 'unpdf';
import { messageOf } from '../../domain/errors.ts';
import { unreadable } from './entry.ts';

/** A word that a line's end has broken. */
const HYPHENATED = /(?<=\p{Ll}{2})[-\u00ad]\n(?=\p{Ll}{2})/gu;
/** Chinese wraps anywhere, with no space. */
const WRAPPED = /(?<=[^\n]{19}[\p{sc=Han}，、])\n(?=\p{sc=Han})/gu;

/** `note` says which pages gave no text, if any. */
export async function readPdf(bytes: Uint8Array): Promise<{ text: string; note?: string }> {
  const { pages, lacksMaps } = await readPages(bytes).catch((error) => {
    if (error?.name === 'PasswordException') throw unreadable('An encrypted PDF. Save a copy without the password.');
    throw unreadable(`Not a PDF, or a damaged one (${messageOf(error)}). Export it again.`, error);
  });
  if (lacksMaps) throw unreadable('A PDF whose East Asian fonts are not embedded. Export it again with its fonts.');
  const blank = pages.filter((page) => !page.trim()).length;
  if (blank === pages.length)
    throw unreadable('A PDF with no text, as a scan is. Run text recognition (OCR) on it first.');
  return {
    text: pages.join('\n').replace(HYPHENATED, '').replace(WRAPPED, ''),
    ...(blank > 0 && { note: `No text on ${blank} of ${pages.length} pages. If they are scans, run OCR on it first.` }),
  };
}

async function readPages(bytes: Uint8Array): Promise<{ pages: string[]; lacksMaps: boolean }> {
  let lacksMaps = false;
  /** unpdf comes without PDF.js's character maps, and text that needs one would be dropped in silence. */
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksMaps ||= kind === 'cMapUrl';
      throw new Error('not shipped');
    }
  }
  // It takes the bytes over, and would print its warnings among our results.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, BinaryDataFactory });
  try {
    return { pages: (await extractText(pdf)).text, lacksMaps };
  } finally {
    await pdf.destroy();
  }
}
