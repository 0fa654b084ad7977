import { decode } from './decode.ts';
import { inFile, unreadable } from './entry.ts';

/** By their first bytes: the first two can be pure ASCII, and would pass for text. */
const FORMATS = Object.entries({
  '%PDF-': 'a PDF. Save or export it as plain text',
  '{\\rtf': 'an RTF document. Save it as plain text',
  'PK\x03\x04': 'a ZIP archive, as DOCX and XLSX files are. Save or export it as plain text',
  '\x1f\x8b': 'compressed with gzip. Unpack it first',
  BZh91AY: 'compressed with bzip2. Unpack it first',
  PAR1: 'a Parquet file. Export it as JSON Lines',
});

export function refuseOtherFormats(name: string, bytes: Buffer): void {
  const head = bytes.toString('latin1', 0, 8);
  const format = FORMATS.find(([signature]) => head.startsWith(signature));
  if (format) throw unreadable(`${name} is ${format[1]}.`);
}

export function readPlainText(name: string, bytes: Buffer): string {
  refuseOtherFormats(name, bytes);
  const text = decode(bytes);
  if (text === null) throw unreadable(`${name} is binary, or text in another encoding. Save it as UTF-8 text.`);
  return text;
}

/** One file as one text: a PDF, a DOCX file, or any kind of text as it is. `note` says what was left out. */
export async function readDocument(name: string, bytes: Buffer): Promise<{ text: string; note?: string }> {
  const isPdf = /\.pdf$/i.test(name) || bytes.toString('latin1', 0, 5) === '%PDF-';
  if (!isPdf && !/\.docx$/i.test(name)) return { text: readPlainText(name, bytes) };
  const { readBinary } = await import('./read-apart.ts');
  return readBinary(isPdf ? 'pdf' : 'docx', bytes).catch((error) => {
    throw inFile(name, error);
  });
}
