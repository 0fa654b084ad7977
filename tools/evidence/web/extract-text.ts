import { MIMEType } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { Readability } from '@mozilla/readability';
import sniffEncoding from 'html-encoding-sniffer';
import { parseHTML } from 'linkedom';
import { decodeHtml } from '../passages/decode-html.ts';
import type { Download } from './download-page.ts';

export interface PageText {
  text: string;
  /** As the page states it. */
  date?: string | undefined;
}

/** Cutting a text into passages holds up every request, so a longer page is read up to here. */
const MAX_TEXT = 200_000;

/** A page's main text, without its menus, comments and scripts. */
export async function extractText({ contentType, bytes }: Download): Promise<PageText> {
  const { text, date } = await read(new MIMEType(contentType), bytes);
  // Half a sentence may say the opposite of the whole.
  return { text: text.length > MAX_TEXT ? text.slice(0, text.lastIndexOf('\n', MAX_TEXT) + 1) : text, date };
}

async function read({ essence, params }: MIMEType, bytes: Uint8Array): Promise<PageText> {
  if (essence === 'application/pdf') return (await import('../../documents/read-pdf.ts')).readPdf(bytes);
  const transportLayerEncodingLabel = params.get('charset') ?? undefined;
  const text = legacyHookDecode(bytes, sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' }));
  if (!essence.includes('html')) return { text };
  // A page may leave these tags out, and the parser does not imply them.
  const { document } = parseHTML(`<html><body>${text}</body></html>`);
  const article = new Readability(document).parse();
  return { text: decodeHtml(article?.content ?? '').text.trim(), date: article?.publishedTime ?? undefined };
}
