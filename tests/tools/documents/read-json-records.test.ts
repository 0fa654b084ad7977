import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../../tools/documents/parse-json.ts';
import { readFile } from '../../../tools/documents/read-file.ts';
import { readJsonRecords } from '../../../tools/documents/read-json-records.ts';
import { inChunks } from '../../support/arbitraries.ts';

const line = (record: object) => JSON.stringify(record);
const indented = (value: object) => JSON.stringify(value, null, 2);

const LAYOUTS: ((records: object[]) => string)[] = [
  (records) => records.map(line).join('\n'),
  (records) => `// exported\n\n${records.map(line).join('\n \n')}\n\n`,
  (records) => `\`\`\`jsonl\n${records.map(line).join('\n')}\n\`\`\`\n`,
  (records) => records.map((record) => line(record).replace(/}$/, ',}')).join('\n'),
  (records) => records.map(indented).join('\n'),
  (records) => `[\n${records.map(line).join(',\n')},\n]`,
  indented,
  line,
];
const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

test('records come back the same, however they are laid out, saved and cut into chunks', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.record({ text: fc.string({ unit: 'binary' }), more: fc.jsonValue() }), { minLength: 1, maxLength: 4 }),
    fc.constantFrom(...LAYOUTS),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom(...ENCODINGS),
    fc.integer({ min: 2, max: 50 }),
    async (records, layOut, newline, encode, size) => {
      const bytes = encode(layOut(records).replaceAll('\n', newline));
      const chunks = inChunks(bytes, size);
      const read = await Readable.from(readJsonRecords(Readable.from(chunks))).toArray();
      expect(line(read.map(({ text }) => parseJson(text)))).toBe(line(records));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a line has the number that an editor shows, wherever its end is cut', async () => {
  const chunks = ['{}\r', '\n\r', '\n{}\r{}\n'].map((text) => Buffer.from(text));
  const read = await Readable.from(readJsonRecords(Readable.from(chunks))).toArray();
  expect(read.map(({ number }) => number)).toEqual([1, 3, 4]);
});

test('a slip in a file of records never makes a private one public', async () => {
  const read = (text: string) => Readable.from(readFile('a.json', Buffer.from(text))).toArray();
  expect(await read('// ours\n[{"text": "Secret.", "private": true,},]')).toMatchObject([{ private: true }]);
  expect(await read('[\n{"text": "Secret." "private": true}]')).toEqual([
    { kind: 'broken', reason: 'Not JSON (comma expected at line 2, column 20).' },
  ]);
});
