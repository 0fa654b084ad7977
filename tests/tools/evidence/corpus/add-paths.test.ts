import { existsSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { onEachBackEnd } from '../../../support/back-ends.ts';
import { createLibrary, toLines } from '../../../support/documents.ts';

const OSLO = { title: 'Offices', text: 'Oslo has 40 desks.' };
const LIMA = { title: 'Offices', text: 'Lima has 12 desks.' };

onEachBackEnd((backEnd) => {
  const open = (files = {}) => createLibrary(files, backEnd());

  test('a folder is read past hidden, unknown and broken files and past loops', async () => {
    const { add, path, quotes } = open({
      'docs/a.pdf': 'Not a PDF.',
      'docs/sub/b.md': 'Oslo has 40 desks.',
      'docs/.git/c.md': 'Secret desks.',
      'docs/d.png': '',
      'outside.md': 'Other desks.',
    });
    symlinkSync(path('docs'), path('docs/sub/loop'));
    symlinkSync(path('.'), path('docs/up'));
    symlinkSync(path('docs/self'), path('docs/self'));
    const { skipped, failed } = await add('docs');
    expect(skipped.map((one) => basename(one.path))).toEqual(['.git', 'd.png', 'loop', 'self', 'up']);
    expect(failed).toMatchObject([{ path: path('docs/a.pdf') }]);
    expect(await quotes('desks')).toEqual(['Oslo has 40 desks.']);
  });

  test('adding a folder again updates, drops, and keeps what it cannot read', async () => {
    const { add, path, write, quotes, corpus } = open({
      'docs/a.md': 'Oslo has 40 desks.',
      'docs/b.md': 'Lima has 12 desks.',
      'docs/c.md': 'Rome has 7 desks.',
      'docs-old/d.md': 'Bern has 3 desks.',
    });
    await corpus.add([path('docs'), path('docs-old')]);
    const revision = await corpus.revision();
    expect((await add('docs')).documents).toEqual({ added: 0, unchanged: 3, removed: 0 });
    expect(await corpus.revision()).toBe(revision);

    write('docs/a.md', 'Oslo has 41 desks.');
    rmSync(path('docs/b.md'));
    write('docs/c.md', Buffer.from([0xe9]));
    expect((await add('docs')).documents).toEqual({ added: 1, unchanged: 0, removed: 2 });
    expect((await quotes('desks')).sort()).toEqual(['Bern has 3 desks.', 'Oslo has 41 desks.', 'Rome has 7 desks.']);
    expect(await corpus.revision()).not.toBe(revision);

    rmSync(path('docs'), { recursive: true });
    expect(await add('docs')).toMatchObject({
      documents: { removed: 0 },
      failed: [{ reason: expect.stringMatching(/no such file/) }],
    });
  });

  test('after any edits, the corpus holds just what the file does, namesakes included', async () => {
    const versions = fc.array(fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1 }), {
      minLength: 2,
      maxLength: 4,
    });
    const property = fc.asyncProperty(versions, async (all) => {
      const { add, write, quotes, corpus } = open();
      for (const rooms of all) {
        const texts = rooms.map((room) => `Room ${room} has desks.`);
        write('a.jsonl', toLines(...texts.map((text) => ({ title: 'Rooms', text }))));
        await add('a.jsonl');
        expect((await quotes('desks')).sort()).toEqual([...new Set(texts)].sort());
        expect(await corpus.list()).toMatchObject([{ documents: new Set(texts).size, passages: new Set(texts).size }]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });

  test('a document that moved is cited at its new line', async () => {
    const { add, write, corpus } = open({ 'a.jsonl': toLines(OSLO) });
    await add('a.jsonl');
    write('a.jsonl', toLines(LIMA, OSLO));
    expect((await add('a.jsonl')).documents).toEqual({ added: 1, unchanged: 1, removed: 0 });
    expect(await corpus.search({ text: 'Oslo' })).toMatchObject([{ source: { id: 'a.jsonl:2' } }]);
  });

  test('a collection keeps its traits, and the default one does not change them unasked', async () => {
    const { add, corpus, path } = open({ 'docs/a.jsonl': toLines(OSLO), 'b.jsonl': toLines(LIMA) });
    await add('docs', { authority: 0.9, date: '2026-03-15', private: true });
    await add('b.jsonl');
    await expect(add('b.jsonl', { private: false })).rejects.toThrow(/whole collection/);
    expect(await corpus.list()).toEqual([
      {
        name: 'default',
        authority: 0.9,
        date: '2026-03-15',
        private: true,
        paths: [path('b.jsonl'), path('docs')],
        files: 2,
        documents: 2,
        passages: 2,
      },
    ]);
    expect(JSON.stringify(await corpus.search({ text: 'Oslo desks' }))).not.toMatch(/Oslo|Offices/);
    await add('b.jsonl', { collection: 'default', private: false });
    expect(await corpus.search({ text: 'Oslo' })).toMatchObject([
      { quote: OSLO.text, source: { authority: 0.9, date: '2026-03-15' } },
    ]);
  });

  test('removal takes a path or a collection, and nothing if a name is wrong', async () => {
    const many = Array.from({ length: 1100 }, (_, at) => ({ text: `Desk ${at}.` }));
    const { add, corpus, path, isEmpty } = open({ 'docs/a.jsonl': toLines(...many), 'b.jsonl': toLines(LIMA) });
    await add('docs');
    await add('b.jsonl', { collection: 'peru' });
    await expect(corpus.remove({ paths: [path('docs'), path('doc')] })).rejects.toThrow(/is not in the corpus/);
    await expect(corpus.remove({})).rejects.toThrow(/name a collection/);
    expect(await corpus.remove({ paths: [path('docs')] })).toBe(1100);
    expect(await corpus.remove({ collection: 'peru' })).toBe(1);
    expect(await isEmpty()).toBe(true);
  });

  test('a file that one call meets twice, and a record that a file repeats, count once', async () => {
    const { corpus, path } = open({ 'docs/a.jsonl': toLines(OSLO, OSLO), 'docs/b.jsonl': `${toLines(LIMA)}{\n` });
    await corpus.add([path('docs'), path('docs/a.jsonl'), path('docs/b.jsonl')]);
    expect(await corpus.list()).toMatchObject([{ documents: 2, passages: 2 }]);
  });

  test('two adds at once both land, and an abort frees the lock', async () => {
    const { add, quotes } = open({ 'a.jsonl': toLines(OSLO), 'b.jsonl': toLines(LIMA) });
    await expect(add('a.jsonl', { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    await Promise.all([add('a.jsonl'), add('b.jsonl')]);
    expect(await quotes('desks')).toHaveLength(2);
  });

  test('reading creates nothing', async () => {
    const { corpus, home, quotes } = open();
    expect(await corpus.list()).toEqual([]);
    await expect(quotes('desks')).rejects.toThrow(/corpus is empty.*corpus add/);
    expect(existsSync(home)).toBe(false);
  });
});

test('a garbled text is reported as damage', async () => {
  const { add, database, quotes } = createLibrary({ 'a.jsonl': toLines(OSLO) });
  await add('a.jsonl');
  new Database(database).exec("UPDATE chunks SET body = CAST(x'5b22ff225d' AS TEXT)");
  await expect(quotes('desks')).rejects.toThrow(/damaged/);
});

test.each([
  ['emptied', (file: string) => truncateSync(file, 0), /damaged.*Delete/],
  ['cut short', (file: string) => truncateSync(file, 9000), /damaged.*Delete/],
  ['overwritten', (file: string) => writeFileSync(file, 'x'.repeat(9000)), /damaged.*Delete/],
  ['from a newer version', (file: string) => new Database(file).exec('PRAGMA user_version = 99'), /format 99.*Upgrade/],
])('a corpus that is %s is refused, and is not taken for empty', async (_, spoil, message) => {
  const { add, database, quotes, isEmpty, home } = createLibrary({ 'a.jsonl': toLines(OSLO) });
  await add('a.jsonl');
  spoil(database);
  await expect(quotes('desks')).rejects.toThrow(message);
  await expect(add('a.jsonl')).rejects.toThrow(message);
  expect(await isEmpty()).toBe(false);
  rmSync(home, { recursive: true });
  await add('a.jsonl');
  expect(await quotes('desks')).toEqual([OSLO.text]);
});
