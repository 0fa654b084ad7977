import { Readable } from 'node:stream';
import { deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { parseInput } from '../../../domain/errors.ts';
import { LIMITS, requestSchema } from '../../../domain/request.ts';
import { parseJson } from '../../../tools/documents/parse-json.ts';
import { createParserProcess } from '../../../tools/documents/parser-process.ts';
import { readDump } from '../../../tools/documents/read-dump.ts';
import { readFile } from '../../../tools/documents/read-file.ts';
import { readTextLines } from '../../../tools/documents/read-lines.ts';
import { unpack } from '../../../tools/documents/unpack.ts';
import { splitDocument } from '../../../tools/evidence/corpus/split-document.ts';
import { readJsonOrPage } from '../../../tools/fact-checks/reading/read-fact-checks.ts';
import { readTurtle } from '../../../tools/ontology/read-turtle.ts';
import { writeDump, writePdf } from '../../support/documents.ts';

/** Two million line feeds. */
const BZIP2 = Buffer.from('QlpoMTFBWSZTWXk/bzwAD1HgAIAQAACACCAAMMwJqmmKkhtVKSHi7kinChIPJ+3ngA==', 'base64');
const tooLarge = (cause: string) => ({ code: 'too-large', message: expect.stringContaining(cause) });
const all = (items: AsyncIterable<unknown>) => Readable.from(items).toArray();
const drain = (items: AsyncIterable<unknown>) => Readable.from(items).forEach(() => {});

async function* endless(opening: string, unit: string | Buffer) {
  const chunk = typeof unit === 'string' ? Buffer.from(unit.repeat(1e6 / unit.length)) : unit;
  if (opening) yield Buffer.from(opening);
  for (;;) yield chunk;
}

test.each([
  ['gz', gzipSync(Buffer.alloc(2e6))],
  ['bz2', Buffer.concat(Array(3000).fill(BZIP2))],
])('a %s file that expands without end is refused', async (compression, packed) => {
  await expect(drain(unpack(endless('', packed), compression, 5e6))).rejects.toMatchObject(tooLarge('200 times'));
});

test('an archive that expands as text does is read far past that point', async () => {
  const packed = gzipSync(Array.from({ length: 20_000 }, (_, at) => `${at} ${'word '.repeat(40)}\n`).join(''));
  let size = 0;
  for await (const chunk of unpack(endless('', packed), 'gz', 5e6)) {
    size += chunk.length;
    if (size > 20e6) break;
  }
  expect(size).toBeGreaterThan(20e6);
});

test.each([
  ['a line', () => readTextLines(endless('', 'x')), 'A line is over 30 MB'],
  ['a comment of a dump', () => readDump(endless('<mediawiki><!--', 'x')), 'over 30 MB'],
  ['the depth of a dump', () => readDump(endless('<mediawiki>', '<ab>')), 'tags are open'],
  ['the depth of fact-checks', () => readJsonOrPage(endless('', '[')), 'nested over 200'],
  ['the depth of a page', () => readJsonOrPage(endless('', '<ol>')), 'tags are open'],
])('%s has an end', async (_, read, cause) => {
  await expect(drain(read())).rejects.toMatchObject(tooLarge(cause));
});

test('XML entities are not expanded, and an overlong page spoils only itself', async () => {
  const laughs = Array.from({ length: 30 }, (_, at) => `<!ENTITY e${at + 1} "&e${at};&e${at};">`).join('');
  const dump = writeDump({ title: 'Long', text: 'x'.repeat(5_000_001) }, { title: 'Arn', text: '&e30;' });
  const entries = await all(readFile('a.xml', Buffer.from(`<!DOCTYPE mediawiki [<!ENTITY e0 "ha">${laughs}]>${dump}`)));
  expect(entries).toMatchObject([{ kind: 'failed' }, { title: 'Arn', text: '&e30;' }]);
});

test('a long page of a dump is read like a short one', async () => {
  const text = `The '''Arn''' is a [[river]].<!-- ${'long '.repeat(10_000)} -->`;
  const { passages } = await splitDocument({ kind: 'document', markup: 'wikitext', title: 'Arn', text });
  expect(passages).toMatchObject([{ text: 'The Arn is a river.' }]);
});

test('a table has a width', async () => {
  const entries = await all(readFile('a.csv', Buffer.from(`${'a,'.repeat(20_000)}\n1,2`)));
  expect(entries).toMatchObject([{ kind: 'broken', reason: expect.stringContaining('columns') }]);
});

test.each([
  ['['.repeat(1e6), 'nested'],
  [`// "\n${'['.repeat(1e6)}`, 'nested'],
  [`[${'0,'.repeat(3e6)}0]`, 'values'],
])('JSON is measured before it is built (%#)', (text, cause) => {
  expect(() => parseJson(text)).toThrow(expect.objectContaining(tooLarge(cause)));
  expect(parseJson(JSON.stringify(text))).toHaveLength(text.length);
});

test('a Turtle prefix cannot spell out to any size', () => {
  const turtle = `@prefix : <http://example.org/${'a'.repeat(1e6)}#> .\n${':a :b :c .\n'.repeat(1e5)}`;
  expect(() => readTurtle(turtle)).toThrow(expect.objectContaining(tooLarge('spelled out')));
});

test('a PDF that inflates is given up, and the next is read', async () => {
  const parser = createParserProcess();
  onTestFinished(parser.close);
  // Each pair of bytes stands for 128 spaces.
  const stream = deflateSync(Buffer.alloc(2e7, Buffer.from([129, 32])), { level: 1 }).toString('latin1');
  const head = `/Filter [/FlateDecode /RunLengthDecode] /Length ${stream.length} >>\nstream\n`;
  const pdf = writePdf([['Hello.']]).toString('latin1');
  const bomb = Buffer.from(
    pdf.replace(/\/Length .*(?=\nendstream)/s, () => head + stream),
    'latin1',
  );
  const budget = { megabytes: 300, seconds: 60 };
  await expect(parser.parse('pdf', { bytes: bomb }, budget)).rejects.toMatchObject(tooLarge('300 MB'));
  expect(await parser.parse('pdf', { bytes: Buffer.from(pdf) }, budget)).toEqual({ text: 'Hello.' });
});

test.each([
  [{ sources: Array(LIMITS.items + 1).fill('') }, 'sources: over 100000'],
  [{ sources: [{ text: 'a', title: 'a'.repeat(LIMITS.name + 1) }] }, 'title: over 2000'],
  [{ sources: ['a'.repeat(LIMITS.context + 1)] }, '10000000 characters'],
])('a request past a limit is too large (%#)', (fields, cause) => {
  expect(() => parseInput(requestSchema, { text: 'a', ...fields }, 'request')).toThrow(
    expect.objectContaining(tooLarge(cause)),
  );
});

test('a long list is refused at its first bad item', () => {
  const request = { text: 'a', evidence: Array(2000).fill('moon') };
  expect(() => parseInput(requestSchema, request, 'request')).toThrow(/^Invalid request: evidence\.0: [^;]*$/);
});
