import { DOMParser, XMLSerializer } from '@xmldom/xmldom';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { expect, test } from 'vitest';
import { readDocxDraft } from '../../../src/page/files/read-docx.ts';
import { trackChanges } from '../../../src/page/files/track-changes.ts';
import { writeDocx } from '../../support/documents.ts';

Object.assign(globalThis, { DOMParser, XMLSerializer });

const run = (text: string, format = '') =>
  `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t></w:r>`;
const paragraph = (...runs: string[]) => `<w:p>${runs.join('')}</w:p>`;
const table = (...cells: string[]) =>
  `<w:tbl><w:tr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join('')}</w:tr></w:tbl>`;
const xmlOf = (docx: Uint8Array) => strFromU8(unzipSync(docx)['word/document.xml']);
const lines = (text: string) => text.split('\n').flatMap((line) => line.replace(/\s+/g, ' ').trim() || []);

/** Another reader's view of it, which takes every tracked change as accepted. */
const read = async (docx: Uint8Array) => lines((await mammoth.extractRawText({ buffer: Buffer.from(docx) })).value);
function rejectAll(docx: Uint8Array) {
  const xml = xmlOf(docx).replace(/<w:(ins|del) [^>]*\/>|<w:ins .*?<\/w:ins>|<\/?w:del\b[^>]*>/g, '');
  return writeDocx(/<w:body>(.*)<\/w:body>/s.exec(xml.replaceAll('w:delText', 'w:t'))?.[1] ?? '');
}

test('a change across runs is tracked in the format of the words that it replaces, and the rest is kept', async () => {
  const note = '<w:r><w:footnoteReference w:id="2"/></w:r>';
  const docx = writeDocx(paragraph(run('It opened in '), run('19', '<w:b/>'), run('23', '<w:b/>'), run('.'), note));
  const { text, note: said } = readDocxDraft(docx);
  expect([text, said]).toEqual(['It opened in **1923**.\n', expect.stringContaining('not checked')]);
  const xml = xmlOf(trackChanges(docx, text.replace('1923', '1932')));
  expect(Array.from(xml.matchAll(/<w:delText[^>]*>(.*?)</g), (match) => match[1])).toEqual(['19', '23']);
  expect(xml).toMatch(
    /<\/w:del><w:ins w:id="\d+" w:author="factmend" [^>]+><w:r><w:rPr><w:b\/><\/w:rPr><w:t[^>]*>1932</,
  );
  expect(xml).toContain(note);
});

test("another author's tracked changes stay theirs", async () => {
  const theirs = `<w:ins w:id="1" w:author="A">${run('opened in 1923 at noon')}</w:ins>`;
  const gone = '<w:del w:id="2" w:author="A"><w:r><w:delText>closed</w:delText></w:r></w:del>';
  const docx = writeDocx(paragraph(run('It '), gone, theirs));
  expect(readDocxDraft(docx).text).toBe('It opened in 1923 at noon\n');
  const tracked = trackChanges(docx, 'It opened in 1932 at noon');
  expect(await read(tracked)).toEqual(['It opened in 1932 at noon']);
  expect(Array.from(xmlOf(tracked).matchAll(/<w:(ins|del) [^>]*author="(\w+)"/g), (m) => `${m[1]} ${m[2]}`)).toEqual([
    'del A',
    'ins A',
    'del factmend',
    'ins factmend',
    'ins A',
  ]);
});

test('what is added after a table stands outside it', () => {
  const docx = writeDocx(table(paragraph(run('Toll')), paragraph(run('$4'))));
  const tracked = xmlOf(trackChanges(docx, `${readDocxDraft(docx).text}\nSources`));
  expect(tracked).toMatch(/<\/w:tbl><w:p>.*Sources/);
});

test.each([
  ['a value becomes that of the next cell', ['5', '7', '9'], ['7', '9', '11']],
  ['one of two equal cells is emptied', ['Toll', 'Yes', 'Yes'], ['Toll', '', 'Yes']],
  ['an empty cell is filled', ['Toll', '', 'Yes'], ['Toll', '$4', 'Yes']],
])('each change stays in its cell when %s', (_, before, after) => {
  const docxOf = (cells: string[]) => writeDocx(table(...cells.map((cell) => paragraph(run(cell)))));
  const { text } = readDocxDraft(docxOf(after));
  expect(readDocxDraft(trackChanges(docxOf(before), text)).text).toBe(text);
});

test('a new item joins its list, and a paragraph after the list does not', () => {
  const docx = writeDocx(paragraph('<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>', run('Toll')));
  const paragraphs = xmlOf(trackChanges(docx, `${readDocxDraft(docx).text}- Arch\n\nSources`)).split('</w:p>', 3);
  expect(paragraphs.map((one) => one.includes('numId'))).toEqual([true, true, false]);
});

const word = fc.constantFrom(
  ...'the bridge 1923 4.5 мост 北京 * _ ** # | <b> [1] \\ & &amp; 1. - ` : ! ( " é 😀'.split(' '),
);
const words = fc.array(fc.tuple(word, fc.constantFrom(' ', ' ', '', '  ', '\u00a0')), { minLength: 1, maxLength: 4 });
const runs = fc
  .array(fc.tuple(words, fc.constantFrom('', '', '<w:b/>', '<w:i/>')), { maxLength: 4 })
  .map((all) => paragraph(...all.map(([parts, format]) => run(parts.flat().join(''), format))));
const body = fc
  .array(
    fc.oneof(
      runs,
      runs,
      fc.array(runs, { minLength: 2, maxLength: 3 }).map(([a, ...b]) => table(a, b.join(''))),
    ),
    { maxLength: 5 },
  )
  .map((blocks) => writeDocx(blocks.join('')));

test('a draft that was not edited comes back with no change', () => {
  const check = (docx: Buffer) =>
    expect(xmlOf(trackChanges(docx, readDocxDraft(docx).text))).not.toMatch(/<w:(ins|del) /);
  fc.assert(
    fc.property(body, (docx) => void check(docx)),
    { seed: 9, numRuns: 150 },
  );
});

test('accepting every change gives the new text, and rejecting them the old', async () => {
  await fc.assert(
    fc.asyncProperty(body, body, async (before, after) => {
      const tracked = trackChanges(before, readDocxDraft(after).text);
      expect(await read(tracked)).toEqual(await read(after));
      expect(await read(rejectAll(tracked))).toEqual(await read(before));
    }),
    { seed: 9, numRuns: 60 },
  );
});

test.each([
  [Buffer.from('plain text'), 'Not a DOCX file'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'without a password'],
])('a file that is no DOCX is refused with its cause: %#', (bytes, cause) => {
  expect(() => readDocxDraft(bytes)).toThrow(cause);
});
