import { extractText, getDocumentProxy } from 'unpdf';
import { messageOf } from '../../domain/errors.ts';
import { unreadable } from './entry.ts';

const RECOGNISE = 'Run text recognition (OCR) on it first.';
/** A word that a line's end has broken. */
const HYPHENATED = /(?<=\p{Ll}{2})[-\u00ad]\n(?=\p{Ll}{2})/gu;
/** Chinese wraps anywhere, with no space. */
const WRAPPED = /(?<=[^\n]{19}[\p{sc=Han}，、])\n(?=\p{sc=Han})/gu;

/** `note` says which pages gave no text, if any. */
export async function readPdf(bytes: Uint8Array): Promise<{ text: string; note?: string }> {
  const pages = await readPages(bytes).catch((error) => {
    if (error?.name === 'PasswordException') throw unreadable('An encrypted PDF. Save a copy without the password.');
    throw unreadable(`Not a PDF, or a damaged one (${messageOf(error)}). Export it again.`, error);
  });
  const blank = pages.filter((page) => !page.trim()).length;
  if (blank === pages.length) throw unreadable(`A PDF with no text, as a scan is. ${RECOGNISE}`);
  return {
    text: pages.join('\n').replace(HYPHENATED, '').replace(WRAPPED, ''),
    ...(blank > 0 && { note: `No text on ${blank} of ${pages.length} pages. If they are scans: ${RECOGNISE}` }),
  };
}

async function readPages(bytes: Uint8Array): Promise<string[]> {
  // It takes the bytes over, and would print its warnings among our results.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    return (await extractText(pdf)).text;
  } finally {
    await pdf.destroy();
  }
}
