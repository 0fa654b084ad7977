import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { EvidenceQuery } from '../../../../domain/evidence.ts';
import { canRunWiki, startWiki, type Wiki } from '../../../../scripts/wiki/start-wiki.ts';
import { splitPassages } from '../../../../tools/evidence/passages/split-passages.ts';
import { createWikipediaFinder } from '../../../../tools/evidence/wikipedia/find-pages.ts';
import { createFetchCache, type FetchCache } from '../../../../tools/storage/fetch-cache.ts';

const claim = (statement: string, rest: Partial<EvidenceQuery> = {}) => ({
  statement,
  topics: [],
  language: 'en',
  ...rest,
});

const CASES: [string, EvidenceQuery, string][] = [
  ['its title', claim('The Orlow Bridge opened in 1955.'), 'Orlow Bridge'],
  ['a redirect', claim('Old Orlow Crossing is 300 metres long.'), 'Orlow Bridge'],
  ['a surname', claim('Vessely studied in Paris.'), 'Marta Vessely'],
  [
    'a topic, past a wrong name',
    claim('It was designed by Edvard Lunn.', { topics: ['Orlow Bridge'] }),
    'Orlow Bridge',
  ],
  ['the question', claim('In 1650.', { question: 'When was the tidewheel invented?' }), 'Tidewheel'],
  ['one namesake', claim('Corvane completes an orbit in 40 days.'), 'Corvane (moon)'],
  ['the other namesake', claim('Corvane has released nine albums.'), 'Corvane (band)'],
  ['a year and a name', claim('Forty countries came to the 1926 Halvern Games.'), '1926 Halvern Games'],
  ['a name with signs', claim('It has 20 stations.', { topics: ['B&Q+ Railway'] }), 'B&Q+ Railway'],
  [
    'a heading',
    claim('It has nine albums.', { topics: ['Edvard Lunn', 'Corvane: the early years'] }),
    'Corvane (band)',
  ],
  ['its words alone', claim('A town known for glassworks has 90,000 inhabitants.'), 'Kestrany'],
];

describe.runIf(await canRunWiki())('on a real MediaWiki', () => {
  let wiki: Wiki;
  beforeAll(async () => {
    wiki = await startWiki({ pages: 'tests/fixtures/wiki-pages.jsonl' });
  });
  afterAll(() => wiki?.stop());

  function open(url = wiki.url, cache?: FetchCache) {
    const sent: URLSearchParams[] = [];
    const record: typeof fetch = (address, init) => {
      sent.push(new URL(String(address)).searchParams);
      return fetch(address, init);
    };
    return { sent, find: createWikipediaFinder({ url, version: '1.0.0', fetch: record, cache }) };
  }

  it.each(CASES)('finds a page by %s', async (_, query, title) => {
    const titles = (await open().find(query)).map(({ origin }) => origin.title);
    expect(titles[0]).toBe(title);
    expect(titles).not.toContain('Corvane');
  });

  it('gives the prose, infobox and tables, without references or navigation', async () => {
    const [page] = await open().find(claim('The Orlow Bridge opened in 1955.'));
    expect(page?.origin).toMatchObject({ id: 'wikipedia:Orlow Bridge', authority: 0.7, private: false });
    expect(page?.origin.date).toMatch(/^20\d\d-\d\d-\d\d$/);
    expect(await (await fetch(page?.origin.url ?? '')).text()).toContain('suspension bridge');
    expect(page && splitPassages(page, 'en').map(({ text }) => text)).toEqual(
      expect.arrayContaining([
        'It was designed by Marta Vessely and opened in 1931.',
        'total length: 412 m',
        'Vehicle: Lorry; Toll: 9 crowns',
      ]),
    );
    expect(page?.text).not.toMatch(/Gazette|footpaths|Category|\.jpg/);
  });

  it('finds nothing for an unknown subject', async () => {
    expect(await open().find(claim('Zembla annexed Quorlin in 1643.'))).toEqual([]);
  });

  it('gives the same pages alone and among other claims, in fewer requests', async () => {
    const together = open();
    const results = await Promise.all(CASES.map(([, query]) => together.find(query)));
    let requests = 0;
    for (const [index, [, query]] of CASES.entries()) {
      const alone = open();
      expect(await alone.find(query)).toEqual(results[index]);
      requests += alone.sent.length;
    }
    const { length } = together.sent;
    expect(length).toBeLessThan(requests * 0.7);
    await Promise.all(CASES.map(([, query]) => together.find(query)));
    expect(together.sent).toHaveLength(length);
  });

  it('gives the same pages from a cache that others filled, in part or whole', async () => {
    const home = mkdtempSync(join(tmpdir(), 'factmend-home-'));
    const cache = createFetchCache(home);
    onTestFinished(() => cache.close().then(() => rmSync(home, { recursive: true })));
    const findAll = ({ find }: ReturnType<typeof open>) => Promise.all(CASES.map(([, query]) => find(query)));
    const fresh = await findAll(open());
    for (const [index, [, query]] of CASES.entries())
      expect(await open(wiki.url, cache).find(query)).toEqual(fresh[index]);
    const later = open(wiki.url, cache);
    expect(await findAll(later)).toEqual(fresh);
    expect(later.sent).toEqual([]);
  });

  it('takes one request for a paragraph on a subject that has a page, whatever it says of it', async () => {
    const { find, sent } = open();
    const statements = ['It opened in 1955.', 'Its deck shelters pigeons.', 'The Tarn floods every spring.'];
    const topics = ['Orlow Bridge'];
    for (const pages of await Promise.all(statements.map((statement) => find(claim(statement, { topics })))))
      expect(pages.map(({ origin }) => origin.title)).toContain('Orlow Bridge');
    expect(sent.map((query) => query.get('srsearch'))).toEqual([null]);
  });

  it('serves one caller when another aborts', async () => {
    const { find } = open();
    const controller = new AbortController();
    const query = claim('Kestrany was founded in 1300.');
    const [aborted, kept] = [find(query, controller.signal), find(query)];
    controller.abort();
    await expect(aborted).rejects.toMatchObject({ name: 'AbortError' });
    expect((await kept)[0]?.origin.title).toBe('Kestrany');
  });

  it('sends neither the sentence nor anything private', async () => {
    const { find, sent } = open();
    const statement = 'Quorlin wrote to Jane.Doe@Mailbox.test from +44 20 7946 0958 about the unpaid bill.';
    await find(claim(statement, { question: 'My password is Sunflower, why?', topics: ['Sunflower', 'Jane.Doe'] }));
    const all = sent.map((query) => `${query.get('titles')} ${query.get('srsearch')}`).join(' ');
    expect(all).toMatch(/quorlin/);
    expect(all).not.toMatch(/jane|doe|mailbox|7946|0958|sunflower|wrote to|about the/i);
  });

  it('keeps text from acting as syntax', async () => {
    const { find, sent } = open();
    const topics = ['Quorlin|Kestrany', 'Special:Version', 'insource:/x/ OR -"y*"', '#\u001f{{Zembla}}'];
    await find(claim('It is NOT intitle:small~.', { topics }));
    expect(sent.flatMap((query) => query.get('titles')?.split('|') ?? [])).toContain('Quorlin Kestrany');
    for (const query of sent) {
      expect(query.get('titles') ?? '').not.toMatch(/[:#{\p{Cc}]/u);
      expect(query.get('srsearch') ?? '').toMatch(/^[a-z\d ]*$/);
    }
  });

  it('says so when the address is not the API', async () => {
    await expect(open(wiki.url.replace('api.php', 'index.php')).find(claim('Kestrany is old.'))).rejects.toMatchObject({
      code: 'source-unavailable',
      message: expect.stringContaining('api.php'),
    });
  });
});
