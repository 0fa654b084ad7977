import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openChecker, quickSettings, verdictsOf } from '../support/checker.ts';
import { serveOnLoopback } from '../support/loopback.ts';

const COLLECTIONS = {
  pages: [
    ['Kestrany', 'Kestrany is a town on the Vell. The town was founded in 1274. Its mayor is Ilse Marn.'],
    ['Orlow', 'Orlow is a port. The town was founded in 1472. It has a ferry.'],
    ['Vell', 'Vell is a province. Its capital is Kestrany, and its largest town is Holm.'],
    ['Holm', 'Holm is a town. It is the capital of the Holm district of Vell.'],
    ['Night Ferry', 'Night Ferry is a 1951 film directed by Ada Orrin. It stars Per Holt.'],
    ['Ada Orrin', 'Ada Orrin (1902–1980) was a painter. She was born in Norrby. She had two sons.'],
    ['Per Holt', 'Per Holt (1910–1999) was an actor. He was born in Stavik. He had a daughter.'],
  ],
  rules: [
    ['Time off', 'New parents are entitled to 16 weeks of paid leave. Requests go to your manager.'],
    ['Equipment', 'Laptops are replaced every three years. Staff get a phone after a month.'],
  ],
  old: [['Prices', 'A day pass costs €9.']],
};

const home = mkdtempSync(join(tmpdir(), 'factmend-home-'));
const factmend = openChecker({ ...quickSettings(), home, evidence: ['corpus'] });
afterAll(() => rmSync(home, { recursive: true }));
beforeAll(async () => {
  for (const [collection, pages] of Object.entries(COLLECTIONS)) {
    const file = join(home, `${collection}.jsonl`);
    writeFileSync(file, pages.map(([title, text]) => JSON.stringify({ title, text })).join('\n'));
    await factmend.corpus.add([file], { collection, ...(collection === 'old' && { date: '2019' }) });
  }
});

const mend = async (text: string, question?: string) => (await factmend.repair({ text, question })).repair.text;

test("another town's article neither supports a claim nor refutes it", async () => {
  const text = 'The town was founded in 1472.';
  expect(await mend(text, 'How old is Kestrany?')).toBe('The town was founded in 1274.');
  expect(await mend(text, 'How old is Orlow?')).toBe(text);
  expect(verdictsOf(await factmend.check({ text: 'Zembrova was founded in 1300.' }))).toEqual(['unsupported']);
});

test('a bare "He" is not mended from the article of someone who was merely mentioned', async () => {
  const text = 'Olaf Brand fell out with Per Holt, and the quarrel with Holt was never made up. He died in 1985.';
  expect(await mend(text)).toBe(text);
});

test('the article on a wrong name does not lend it a fact', async () => {
  expect(await mend('Its capital is Holm.', 'Tell me about Vell.')).toBe('Its capital is Kestrany.');
});

test('a policy is found in other words', async () => {
  const { claims } = await factmend.check({ text: 'Staff get 20 weeks off with pay after having a baby.' });
  expect(claims[0]).toMatchObject({
    verdict: 'refuted',
    evidence: [{ source: { title: 'Time off' } }, ...claims[0].evidence.slice(1)],
  });
});

test('a second hop finds the person whom the claim only describes', async () => {
  const text = 'The director of Night Ferry was born in Norrby.';
  const { claims } = await factmend.check({ text });
  expect(claims[0].verdict).toBe('supported');
  expect(claims[0].evidence.map(({ source }) => source.title)).toEqual(
    expect.arrayContaining(['Ada Orrin', 'Night Ferry']),
  );
  expect(await mend(text.replace('Norrby', 'Stavik'))).toBe(text);
});

test("a collection's date holds back an edit from old evidence", async () => {
  const { claims, repair } = await factmend.repair({ text: 'A day pass costs €12.' });
  expect(claims[0]).toMatchObject({ verdict: 'refuted', reason: expect.stringContaining('dates from 2019') });
  expect(repair.edits).toEqual([]);
});

test('beside a wiki that is down, the corpus settles what it can, and the rest names the wiki', async () => {
  const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
  const checker = openChecker({ home, wikipediaUrl: wiki.url, evidence: ['corpus', 'wikipedia'] });
  const report = await checker.check({ text: 'Orlow is a port. Kestrany was founded in 1472. Zembrova has a zoo.' });
  await checker.close();
  expect(verdictsOf(report)).toEqual(['supported', 'refuted', 'unchecked']);
  expect(report.claims[2].reason).toContain(new URL(wiki.url).host);
});

test('without the ranking model a claim is unchecked, even if a source would settle it', async () => {
  const checker = openChecker({ home, ranker: home });
  const text = 'Orlow is a port.';
  const { claims } = await checker.check({ text, sources: [text], evidence: ['sources', 'corpus'] });
  await checker.close();
  expect(claims[0]).toMatchObject({ verdict: 'unchecked', reason: expect.stringContaining(home) });
});
