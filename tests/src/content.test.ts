import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { EMPTY } from '../../domain/empty-evidence.ts';
import { createFactmend } from '../../src/index.ts';
import { onEachBackEnd } from '../support/back-ends.ts';
import { openChecker } from '../support/checker.ts';
import { openTinyChecker } from '../support/keyed.ts';
import { serveOnLoopback } from '../support/loopback.ts';
import { freshDatabase } from '../support/postgres.ts';

const home = mkdtempSync(join(tmpdir(), 'factmend-content-'));
afterAll(() => rmSync(home, { recursive: true, force: true }));

const tiny = openTinyChecker();
const content = (name: string, text: string) => ({ name, bytes: new TextEncoder().encode(text) });

onEachBackEnd((backEnd) => {
  const factmend = openChecker({ home, ...backEnd() });
  const { corpus, factChecks, graph } = factmend;

  test('content in the corpus is replaced and removed by its name', async () => {
    const put = (text: string) => corpus.put({ name: 'hr/desks.md.gz', bytes: gzipSync(text) }, { collection: 'hr' });
    await put('Oslo has 40 desks.');
    expect((await put('Oslo has 41 desks.')).documents).toEqual({ added: 1, unchanged: 0, removed: 1 });
    expect((await put('Oslo has 41 desks.')).documents).toEqual({ added: 0, unchanged: 1, removed: 0 });
    expect((await put('\0')).failed).toMatchObject([{ path: 'hr/desks.md.gz' }]);
    expect(await corpus.search({ text: 'desks' })).toMatchObject([
      { quote: 'Oslo has 41 desks.', source: { id: 'hr/desks.md.gz' } },
    ]);
    expect(await corpus.list()).toMatchObject([{ paths: ['hr/desks.md.gz'] }]);
    expect(await corpus.delete('hr')).toBe(false);
    expect(await corpus.delete('hr/desks.md.gz', { collection: 'other' })).toBe(false);
    expect(await corpus.delete('hr/desks.md.gz')).toBe(true);
    expect(await corpus.list()).toMatchObject([{ documents: 0, files: 0 }]);
  });

  test('so is content in the fact-check store and in the graph', async () => {
    const put = (claim: string) => factChecks.put(content('a.csv', `claim,rating\n${claim},False\n`), { embed: false });
    await put('Bats are blind.');
    expect(await put('Bulls hate red.')).toMatchObject({ added: 1, removed: 1 });
    expect(await factChecks.list()).toMatchObject([{ source: 'a.csv', factChecks: 1 }]);

    await graph.put(content('a.csv', 'name,price,weight\nKettle,5,2\n'));
    await graph.put(content('a.csv', 'name,price\nKettle,6\n'));
    await expect(graph.put(content('a.csv', '\0'))).rejects.toThrow(/^a\.csv: Binary/);
    expect(await graph.list()).toMatchObject([{ path: 'a.csv', facts: 1 }]);

    for (const store of [factChecks, graph]) {
      expect([await store.delete('a.csv'), await store.delete('a.csv'), await store.list()]).toEqual([true, false, []]);
    }
  });

  test('NUL and half of a surrogate pair fail no store', async () => {
    const odd = 'Bats\0 are \ud800 blind.';
    const own = factmend.forTenant('odd');
    const record = JSON.stringify({ id: odd, claim: odd, title: odd, text: odd, rating: 'False' });
    expect(await own.corpus.put(content('a.jsonl', record))).toMatchObject({ documents: { added: 1 } });
    expect(await own.corpus.search({ text: odd })).toMatchObject([
      { source: { title: 'Bats\uFFFD are \uFFFD blind.' } },
    ]);
    expect(await own.factChecks.put(content('a.jsonl', record), { embed: false })).toMatchObject({ added: 1 });
    expect(await own.factChecks.list()).toMatchObject([{ rated: 1 }]);
    await own.graph.put(content('a.json', JSON.stringify({ facts: [[odd, 'price', 89]] })));
    expect(await own.graph.list()).toMatchObject([{ facts: 1 }]);
  });

  test("no tenant sees or removes another's", async () => {
    const storesOf = (view) => [view.corpus, view.factChecks, view.graph];
    const [ann, other] = ['ann', "Ann'; --"].map((name) => factmend.forTenant(name));
    const table = content('own.csv', 'claim,rating\nBats are blind.,False\n');
    await Promise.all([ann.corpus.put(table), ann.factChecks.put(table, { embed: false }), ann.graph.put(table)]);
    for (const store of [...storesOf(other), ...storesOf(factmend)]) {
      expect(JSON.stringify(await store.list())).not.toContain('own.csv');
      expect(await store.delete('own.csv')).toBe(false);
    }
    for (const store of storesOf(ann)) expect(await store.delete('own.csv')).toBe(true);
  });

  test('a name never stands for a file', async () => {
    const path = 'tests/fixtures/ontology/catalogue.csv';
    await Promise.all([corpus.add([path]), graph.add([path])]);
    for (const store of [corpus, factChecks, graph]) {
      expect(await store.delete(path)).toBe(false);
      for (const name of [join(process.cwd(), path), 'C:\\a.csv', 'https://example.org/a.json', '', 'a\0.csv']) {
        await expect(store.put(content(name, 'x'))).rejects.toThrow(/expected a name/);
        await expect(store.delete(name)).rejects.toThrow(/expected a name/);
      }
    }
  });
});

test('a corpus that has yet to be moved to the database is not replaced by Wikipedia', async () => {
  const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
  const settings = { home: join(home, 'moved'), evidence: undefined, wikipediaUrl: wiki.url };
  const before = createFactmend(settings);
  const after = createFactmend({ ...tiny.settings, ...settings, databaseUrl: await freshDatabase() });
  onTestFinished(async () => void (await Promise.all([before.close(), after.close()])));
  await before.corpus.put(content('desks.md', 'Oslo has 40 desks.'));
  for (const view of [after, after.forTenant('ann')]) {
    const { claims } = await view.check({ text: 'Oslo has 41 desks.' });
    expect(claims).toMatchObject([{ verdict: 'unchecked', reason: EMPTY.corpus }]);
  }
  expect(wiki.requests).toEqual([]);
});
