import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { openCorpus } from '../../src/open-corpus.ts';

export const toLines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A scratch folder that holds `files`, with a corpus of its own. */
export function createLibrary(files: Record<string, string | Buffer> = {}, backEnd = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'factmend-corpus-'));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const place = { home: path('home'), ...backEnd };
  const local = openCorpus(place);
  onTestFinished(() => local.close().then(() => rmSync(folder, { recursive: true, force: true })));
  return {
    ...local,
    place,
    path,
    write,
    home: path('home'),
    database: path('home/corpus/corpus.db'),
    add: (name: string, options = {}) => local.corpus.add([path(name)], options),
    quotes: async (text: string, options = {}) =>
      (await local.corpus.search({ text, ...options })).map((hit) => hit.quote),
  };
}

/** A page is its lines. `font` and `trailer` add to those dictionaries. */
export function writePdf(
  pages: string[][],
  { font = '/Subtype /Type1 /BaseFont /Helvetica', trailer = '' } = {},
): Buffer {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}] >>`,
    `<< /Type /Font ${font} >>`,
    ...pages.flatMap((lines, at) => {
      const content = `BT /F 10 Tf 14 TL 40 750 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`;
      const resources = '/MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>';
      return [
        `<< /Type /Page /Parent 2 0 R ${resources} /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

/** A zip that stores one file, word/document.xml, with this body. */
export function writeDocx(body: string): Buffer {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const data = Buffer.from(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`);
  const name = Buffer.from('word/document.xml');
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const entry = Buffer.concat([Buffer.from([20, 0]), words(0, 0, crc32(data), data.length, data.length, name.length)]);
  const local = Buffer.concat([words(0x04034b50), entry, name, data]);
  const central = Buffer.concat([words(0x02014b50), Buffer.from([20, 0]), entry, Buffer.alloc(14), name]);
  return Buffer.concat([local, central, words(0x06054b50, 0, 0x10001, central.length, local.length), Buffer.alloc(2)]);
}

export function writeDump(...pages: { title: string; text: string; ns?: number; redirect?: string }[]): string {
  const toPage = ({ title, text, ns = 0, redirect }: (typeof pages)[number]) =>
    `<page><title>${title}</title><ns>${ns}</ns>${redirect ? `<redirect title="${redirect}" />` : ''}` +
    `<revision><model>wikitext</model><text xml:space="preserve">${text}</text></revision></page>\n`;
  const site = '<siteinfo><base>https://wiki.example/wiki/Main_Page</base></siteinfo>';
  return `<mediawiki xml:lang="en">${site}\n${pages.map(toPage).join('')}</mediawiki>\n`;
}
