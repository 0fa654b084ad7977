import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readFile } from '../../../tools/documents/read-file.ts';
import { splitDocument } from '../../../tools/evidence/corpus/split-document.ts';
import { createLibrary, toLines, writeDocx, writeDump, writePdf } from '../../support/documents.ts';

/** Four bzip2 streams, end to end: the opening tag, the pages Arn and Bex, and the closing tag. */
const MULTISTREAM = Buffer.from(
  'QlpoOTFBWSZTWU+UVHsAAAAJgAAFJioAgCAAMQZMQQDT0lKEA0PxdyRThQkE+UVHsEJaaDkxQVkmU1mapwi2AAAIHYBAAcAFIAAipd1AIABISp' +
    'iI8oeo9CCVPSGppkHpqKmKexEIPwtjlc+DMrJc6yV8JqRz07HwXMIRJ7EibxmxJeBHw7pVpwH4u5IpwoSE1ThFsEJaaDkxQVkmU1kNz58xAAAI' +
    'HYBAAcAFEAAipd3AIABISpppNPJGm1MBKnqaIMJo9T0jb/NId0GrOR3XPoqzVKFvyMCZIGMHg2igRA/8FZsk3whylEmO3OkGxdyRThQkA3PnzE' +
    'BCWmg5MUFZJlNZgxeMIwAAAJmAAACABSYqAIAgACIAPSEAMInW0BYLxdyRThQkIMXjCMA=',
  'base64',
);

async function read(name: string, content: string | Buffer) {
  const entries = await Readable.from(readFile(createLibrary({ [name]: content }).path(name))).toArray();
  const documents = entries.filter(({ kind }) => kind === 'document');
  const passages = (await Promise.all(documents.map(splitDocument))).flatMap((split) => split.passages);
  const gaps = entries.filter((entry) => 'reason' in entry);
  return { entries, documents, passages, gaps, texts: passages.map(({ text }) => text) };
}

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const RECORD = { title: 'Zürich', text: 'It opened in 2019.' };

test.each([
  ['a.jsonl', toLines(RECORD)],
  ['a.JSONL.gz', gzipSync(toLines(RECORD))],
  ['a.jsonl', utf16(toLines({ ...RECORD, date: null, url: '' }).replace('\n', '\r\n'))],
  ['a.json', JSON.stringify([RECORD])],
  ['a.json', toLines(RECORD, RECORD)],
  ['a.csv', '\ufeffTitle,Text\r\nZürich,It opened in 2019.\r\n'],
  ['a.md', '---\ntags: x\n---\n\n# Zürich\n\nIt opened in 2019.'],
  ['a.md', '---\r\ntitle: "Zürich"\r\n---\r\n\r\nIt opened in 2019.'],
  ['Zürich.txt', utf16('It opened in 2019.')],
  ['a.html', '<title>Z&uuml;rich</title><p>It opened\nin 2019.'],
  ['a.xml-p1p9.gz', gzipSync(utf16(writeDump({ title: 'Zürich', text: "It '''opened''' in [[2019]]." })))],
])('%s gives its title and text', async (name, content) => {
  const { documents, texts, gaps } = await read(name, content);
  expect([documents[0].title, texts.at(-1), gaps]).toEqual([RECORD.title, RECORD.text, []]);
});

test('a bad line is named, and the others are read', async () => {
  const lines = [toLines(RECORD), '{"title": \n', '\n', toLines({ title: 'x' }, { text: 'y', private: 'yes' })].join(
    '',
  );
  const { gaps, documents } = await read(
    'a.jsonl',
    Buffer.concat([Buffer.from(lines), Buffer.from([0xe9, 10]), Buffer.from(toLines(RECORD))]),
  );
  expect(gaps.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
    expect.stringMatching(/^2 Not JSON/),
    expect.stringMatching(/^4 .*text/),
    expect.stringMatching(/^5 .*private/),
    expect.stringMatching(/^6 .*UTF-8/),
  ]);
  expect(documents).toHaveLength(2);
});

test.each([
  ['a.jsonl', toLines({ ...RECORD, private: true, views: 3 }, { ...RECORD, views: 4 })],
  ['a.json', JSON.stringify([{ ...RECORD, private: true, views: 3 }])],
  ['a.csv', 'title,text,private,views\nZürich,It opened in 2019.,TRUE,3'],
])('a record in %s stays private, and its other fields are named once', async (name, content) => {
  const { documents, gaps } = await read(name, content);
  expect(documents[0]).toMatchObject({ ...RECORD, private: true });
  expect(gaps).toEqual([{ kind: 'skipped', reason: 'Fields that are not read: views.' }]);
});

test('JSON with fields of its own is data, and loses none', async () => {
  const { texts } = await read('a.json', JSON.stringify([{ name: 'Kettle', text: 'Boils fast', price: 30 }]));
  expect(texts.join(' ')).toMatch(/Kettle.*Boils fast.*price: 30/);
});

test('a table reads the same however a spreadsheet saves it, and quotes its row', async () => {
  const layout = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    above: fc.constantFrom(
      [],
      [['Rooms in 2026']],
      [
        ['Rooms', '', ''],
        ['', '', ''],
      ],
    ),
    quoted: fc.boolean(),
  });
  const property = fc.asyncProperty(layout, async ({ delimiter, newline, above, quoted }) => {
    const rows = [...above, ['room', 'seats', 'note'], ['Zürich, east', '12', 'Say "hi"'], ['Oslo', '40', '']];
    const toCell = (cell: string) => (quoted || /[,"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const file = rows.map((row) => row.map(toCell).join(delimiter)).join(newline);
    const { texts, passages } = await read('a.csv', file);
    expect(texts.slice(-2)).toEqual(['room: Zürich, east; seats: 12; note: Say "hi"', 'room: Oslo; seats: 40']);
    for (const { quote } of passages) expect(file).toContain(quote);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a long table comes in parts that all have its headers', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => `item ${at},${'x'.repeat(90)}`);
  const { documents, texts } = await read('a.csv', ['name,code', ...rows].join('\n'));
  expect([documents.length, texts.length]).toEqual([2, 3000]);
  expect(texts.at(-1)).toMatch(/^name: item 2999; code: x/);
});

test('a row whose cells have slipped is refused, and a table without headers keeps its first row', async () => {
  expect((await read('a.csv', 'name,price\nKettle,1,200\nCup,3\nPan,9')).gaps).toMatchObject([
    { kind: 'failed', line: 2 },
  ]);
  expect((await read('a.csv', 'Kettle,30\nCup,3')).texts).toEqual(['Kettle: 30', 'Cup: 3']);
});

test('HTML loses its menus and code, and keeps its tables', async () => {
  const table = '<table><tr><th>Room<th>Seats<tr><td>Oslo<td>40</table>';
  const { texts } = await read('a.html', `<nav><ul><li>Home<br></ul></nav><script>x = 1</script>${table}`);
  expect(texts.at(-1)).toBe('Room: Oslo; Seats: 40');
  expect(texts.join()).not.toMatch(/Home|x = 1/);
});

test('a PDF joins a sentence across lines and pages, and says which pages are blank', async () => {
  const pages = [
    [
      'Staff at the northern office may carry five days of their holi-',
      'day over into the first quarter of the year, provided that their',
    ],
    ['manager agrees.'],
    [],
  ];
  const { texts, gaps } = await read('a.pdf', writePdf(pages));
  expect(texts).toEqual([expect.stringMatching(/their holiday over .* their manager agrees\.$/)]);
  expect(gaps).toMatchObject([{ kind: 'skipped', reason: expect.stringContaining('1 of 3 pages') }]);
});

test('a DOCX file loses what is struck out', async () => {
  const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const file = writeDocx(`<w:p>${run('R&amp;D gets ')}${run('25 ', '<w:strike/>')}${run('28 days.')}</w:p>`);
  expect((await read('a.docx', file)).passages).toMatchObject([{ quote: 'R&D gets 28 days.' }]);
});

test('a DOCX file is not unpacked past the limit, whatever size it states', async () => {
  const { 'word/document.xml': xml } = unzipSync(writeDocx(`<w:p/>${' '.repeat(30e6)}`));
  const file = Buffer.from(zipSync({ 'word/document.xml': xml }, { level: 1 }));
  expect((await read('a.docx', file)).gaps).toMatchObject([{ reason: expect.stringContaining('over 30 MB') }]);
  file.writeUInt32LE(20, file.lastIndexOf('PK\x01\x02') + 24);
  expect((await read('a.docx', file)).gaps).toMatchObject([{ reason: expect.stringContaining('broken zip') }]);
});

test('a multistream dump is read to its end', async () => {
  const { texts, gaps } = await read('a.xml.bz2', MULTISTREAM);
  expect([texts, gaps]).toEqual([['Arn is a river.', 'Bex is a town.'], []]);
});

const key = `<${'00'.repeat(32)}>`;
const encrypted = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
const system = '/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>';
const chinese = `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light ${system} /FontDescriptor << /FontName /STSong-Light /Flags 6 >> >>]`;

test.each([
  ['scan.pdf', writePdf([[]]), /OCR/],
  ['locked.pdf', writePdf([['Hello.']], { trailer: encrypted }), /password/],
  ['fonts.pdf', writePdf([['SSNN']], { font: chinese }), /not embedded/],
  ['text.pdf', 'Hello.', /Not a PDF/],
  ['cut.docx', writeDocx('<w:p/>').subarray(0, 60), /broken zip/],
  ['locked.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /password/],
  ['latin.txt', Buffer.from('Zürich', 'latin1'), /UTF-8/],
  ['latin.csv', Buffer.from('a,b\nZürich,1', 'latin1'), /UTF-8/],
  ['open.csv', 'a,b\n"x,1\ny,2\n', /quotation mark/],
  ['cut.jsonl.gz', gzipSync(toLines(RECORD)).subarray(0, 30), /damaged/],
  ['cut.xml.bz2', MULTISTREAM.subarray(0, 200), /damaged/],
  ['plain.xml.bz2', 'Hello.', /Not a bz2/],
  ['cut.xml', writeDump(RECORD).slice(0, -50), /cut short/],
  ['sheet.xlsx', '', /Not a known format/],
])('%s is refused with the cause', async (name, content, cause) => {
  const { entries } = await read(name, content);
  expect(entries).toMatchObject([{ kind: 'broken', reason: expect.stringMatching(cause) }]);
});
