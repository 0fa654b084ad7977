import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createApp } from '../../src/http/create-app.ts';
import { createFactmend, matchesSchema, reportSchema } from '../../src/index.ts';
import { onEachBackEnd } from '../support/back-ends.ts';
import { openChecker, quickSettings, verdictsOf } from '../support/checker.ts';
import { FACT_CHECKS, toJsonLines } from '../support/fact-checks.ts';
import { sendJson, serveOnLoopback } from '../support/loopback.ts';
import { freshDatabase, runSql } from '../support/postgres.ts';

const folder = mkdtempSync(join(tmpdir(), 'factmend-facts-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const home = join(folder, 'home');
const factmend = openChecker({ ...quickSettings(), home, evidence: ['fact-checks'] });
const [SPIDERS] = FACT_CHECKS;

function write(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function open(options = {}) {
  const own = createFactmend({
    home: mkdtempSync(join(folder, 'own-')),
    threads: 1,
    fetchCache: false,
    resultCache: false,
    ...options,
  });
  onTestFinished(() => own.close());
  return own;
}

beforeAll(() => factmend.factChecks.add([write('checks.jsonl', toJsonLines(FACT_CHECKS))]));

describe('match', () => {
  test.each([
    ['People swallow eight spiders every year.', 'spiders', 'same'],
    ['You can see the Great Wall of China from the Moon!', 'wall', 'same'],
    ['The Great Wall of China cannot be seen from the Moon.', 'wall', 'opposite'],
    ['That the average person swallows eight spiders a year is a hoax.', 'spiders', 'opposite'],
    ['The average person swallows twenty spiders a year.', 'spiders', 'related'],
    ['It snowed in Cairo in December 1998.', 'snow', 'related'],
    ['It snowed in Lagos in December 2013.', 'snow', 'related'],
  ])('%s', async (text, id, relation) => {
    expect((await factmend.match({ text })).matches[0]).toMatchObject({ id, relation });
  });

  test('gives the best however weak, over HTTP too', async () => {
    const body = JSON.stringify({ text: 'Compilers turn source code into machine code.', limit: 3, metadata: 7 });
    const response = await createApp(factmend).request('/v1/match', {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    });
    const { matches, metadata } = matchesSchema.parse(await response.json());
    expect(matches.map(({ relation }) => relation)).toEqual(['unrelated', 'unrelated', 'unrelated']);
    expect(matches[0].score).toBeLessThan(0.03);
    expect(metadata).toBe(7);
  });

  test('finds a claim at the end of a long post, and refuses a longer one', async () => {
    const text = `${'We had a lovely weekend at the lake with the family. '.repeat(20)}${SPIDERS.claim}`;
    expect((await factmend.match({ text })).matches[0].id).toBe('spiders');
    await expect(factmend.match({ text: 'a'.repeat(10_001) })).rejects.toMatchObject({ code: 'too-large' });
  });
});

describe('as evidence', () => {
  test('a rating settles a claim or its denial, and an unknown one settles nothing', async () => {
    const text = [
      'People swallow eight spiders every year.',
      'The Great Wall of China is not visible from the Moon.',
      'Sea otters hold hands while they sleep.',
      'Sea otters do not hold hands while they sleep.',
      'Coffee stunts the growth of children.',
      'The Great Wall of China is in China.',
    ].join('\n\n');
    const report = reportSchema.parse(await factmend.check({ text }));
    expect(verdictsOf(report)).toEqual(['refuted', 'supported', 'supported', 'refuted', 'unsupported', 'unsupported']);
    expect(report.claims.map(({ factCheck }) => factCheck?.id)).toEqual([
      'spiders',
      'wall',
      'otters',
      'otters',
      'coffee',
      undefined,
    ]);
    expect(report.claims[0]).toMatchObject({
      reason: 'Checks rated this claim "False" on 2020-05-06.',
      factCheck: { publisher: 'Checks', rating: 'False', truth: 'false', url: SPIDERS.url },
      evidence: [{ source: { url: SPIDERS.url }, quote: SPIDERS.claim, stance: 'refutes' }],
    });
  });

  test('to report a myth is no fault', async () => {
    const { faults } = await factmend.check({
      text: 'Some travel guides claim that the Great Wall of China is visible from the Moon.',
    });
    expect(faults).toBe(0);
  });

  test('a sentence that says more, less or something else than the rated claim is left alone', async () => {
    const cases = [
      ['Chocolate is toxic.', 'False', 'Chocolate is toxic to dogs.'],
      ['Barack Obama was born in Kenya.', 'False', 'Barack Obama Sr. was born in Kenya.'],
      ['Thomas Edison invented the first light bulb.', 'False', 'Thomas Edison invented a light bulb.'],
      ['Photo shows the Eiffel Tower lit in blue and yellow.', 'Fake', 'The Eiffel Tower was lit in blue and yellow.'],
      ['Some snakes lay eggs.', 'True', 'Some snakes do not lay eggs.'],
      ['No, garlic does not cure cancer', 'False', 'Garlic does not cure cancer.'],
    ];
    const own = open({ evidence: ['fact-checks'] });
    await own.factChecks.add([write('near.jsonl', toJsonLines(cases.map(([claim, rating]) => ({ claim, rating }))))]);
    const text = cases.map(([, , sentence]) => sentence).join('\n\n');
    const { claims, faults, repair } = await own.repair({ text });
    expect({ faults, text: repair.text }).toEqual({ faults: 0, text });
    expect(claims[0].reason).toContain('rated the claim "Chocolate is toxic." "False"');
  });

  test('a myth is caught in one clause of a sentence', async () => {
    const text = 'The Great Wall of China is visible from the Moon, and it draws many tourists.';
    expect((await factmend.check({ text })).verdict).toBe('refuted');
  });

  test('repair denies a myth, and leaves what may have come true', async () => {
    const { repair, claims } = await factmend.repair({
      text: 'The **Great Wall of China** is visible from the Moon. The Kelder lighthouse has been closed.',
    });
    expect(repair.text).toBe(
      'The **Great Wall of China** is not visible from the Moon. The Kelder lighthouse has been closed.',
    );
    expect(claims[1]).toMatchObject({ verdict: 'refuted', reason: expect.stringContaining('may have changed') });
  });

  test('only a source of more authority, or news, outranks a fact-check; sources alone never meet one', async () => {
    const check = async (text, source, evidence?) =>
      (await factmend.check({ text, sources: [{ text, ...source }], evidence })).verdict;
    const both = ['sources', 'fact-checks'];
    expect(await check(SPIDERS.claim, {}, both)).toBe('refuted');
    expect(await check(SPIDERS.claim, { authority: 1 }, both)).toBe('supported');
    expect(await check('The Kelder lighthouse has been closed.', {}, both)).toBe('supported');
    expect(await check(SPIDERS.claim, {})).toBe('supported');
  });

  test('by default a myth saves the search, and any other claim fares as with no store', async () => {
    const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
    const [withStore, withNone] = [open({ home, wikipediaUrl: wiki.url }), open({ wikipediaUrl: wiki.url })];
    expect((await withStore.check({ text: SPIDERS.claim })).verdict).toBe('refuted');
    expect(wiki.requests).toEqual([]);
    const text = 'Canberra is the capital of Australia.';
    const { claims } = await withStore.check({ text });
    expect(wiki.requests.length).toBeGreaterThan(0);
    expect(claims).toEqual((await withNone.check({ text })).claims);
  });
});

onEachBackEnd((backEnd) => {
  test('says how to fill it', async () => {
    const empty = open(backEnd());
    await expect(empty.match({ text: 'Bats are blind.' })).rejects.toThrow('factmend fact-checks sync');
    const { claims } = await empty.check({ text: 'Bats are blind.', evidence: ['fact-checks'] });
    expect(claims).toMatchObject([{ verdict: 'unchecked', reason: expect.stringContaining('fact-checks add') }]);
  });

  test('follows its files, keeps what another file holds, and survives a broken one', async () => {
    const { factChecks } = open(backEnd());
    const add = (name, content) => factChecks.add([write(name, content)], { embed: false });
    expect(await add('a.json', JSON.stringify(FACT_CHECKS))).toMatchObject({ added: 6 });
    expect(await add('b.jsonl', toJsonLines([SPIDERS, { id: 'wall', claim: 'Another claim.' }]))).toMatchObject({
      added: 1,
      unchanged: 1,
    });
    const changed = JSON.stringify([{ ...FACT_CHECKS[1], rating: 'True' }, FACT_CHECKS[2]]);
    expect(await add('a.json', changed.slice(0, -1))).toMatchObject({ updated: 0, removed: 0, failed: [{}] });
    expect(await add('a.json', changed)).toMatchObject({ updated: 1, unchanged: 1, removed: 3 });
    expect(await factChecks.list()).toMatchObject([
      { factChecks: 2, rated: 2 },
      { factChecks: 2, rated: 1 },
    ]);
    await expect(factChecks.remove({ ids: ['otters', 'none'] })).rejects.toThrow('"none" is not in the store');
    expect(await factChecks.remove({ ids: ['otters'], sources: [join(folder, 'b.jsonl')] })).toBe(3);
    expect(await factChecks.remove({ all: true })).toBe(1);
    expect(await factChecks.revision()).toBe(await open(backEnd()).factChecks.revision());
  });

  test('counts a record that a file repeats or corrects', async () => {
    const path = write('again.jsonl', toJsonLines([SPIDERS, SPIDERS, { ...SPIDERS, rating: 'True' }]));
    const { factChecks } = open(backEnd());
    expect(await factChecks.add([path], { embed: false })).toMatchObject({ added: 1, unchanged: 1, updated: 1 });
    expect(await factChecks.list()).toMatchObject([{ factChecks: 1 }]);
  });

  test('keeps both ratings of a claim that two publishers checked', async () => {
    const path = write('two.csv', 'claim,rating,publisher\nBats are blind.,False,A\nBats are blind.,True,B\n');
    expect(await open(backEnd()).factChecks.add([path], { embed: false })).toMatchObject({ added: 2, updated: 0 });
  });

  test('syncs a feed once, and is left alone by one that breaks off', async () => {
    const item = [
      {
        '@type': 'ClaimReview',
        claimReviewed: SPIDERS.claim,
        url: SPIDERS.url,
        reviewRating: { alternateName: 'False' },
      },
    ];
    let [etag, body] = ['"1"', JSON.stringify({ dataFeedElement: [{ item }, { item: null }] })];
    const feed = await serveOnLoopback((response, { headers }) =>
      headers['if-none-match'] === etag ? response.writeHead(304).end() : response.writeHead(200, { etag }).end(body),
    );
    const { factChecks } = open({ ...backEnd(), feedUrl: feed.url });
    expect(await factChecks.sync({ embed: false })).toMatchObject({ added: 1, skipped: [{}] });
    expect(await factChecks.sync({ embed: false })).toMatchObject({ unchanged: 1, skipped: [] });
    [etag, body] = ['"2"', '{"dataFeedElement": [{"item": [{"claim": "New"}]}, {"it'];
    await expect(factChecks.sync({ embed: false })).rejects.toMatchObject({ code: 'source-unavailable' });
    expect(await factChecks.list()).toMatchObject([{ source: feed.url, factChecks: 1 }]);
  });
});

test('PostgreSQL gives the very same matches, from vectors that pgvector can read', async () => {
  const databaseUrl = await freshDatabase();
  const shared = open({ databaseUrl });
  await shared.factChecks.add([join(folder, 'checks.jsonl')]);
  const request = { text: 'Arachnids crawl into your mouth at night.', limit: 6 };
  expect((await shared.match(request)).matches).toEqual((await factmend.match(request)).matches);
  const sql = 'SELECT vector_dims(vector) AS size, count(*)::int FROM factmend_fact_checks.checks GROUP BY 1';
  expect(await runSql(databaseUrl, sql)).toEqual([{ size: 384, count: 6 }]);
});

test("Google is sent key terms, and its refusal is not a clean 'no match'", async () => {
  const claimReview = [
    { publisher: { site: 'checks.example' }, url: SPIDERS.url, textualRating: 'False', languageCode: 'en' },
  ];
  let isDown = false;
  const google = await serveOnLoopback((response, { url }) => {
    const query = new URL(url as string, 'http://x').searchParams.get('query') ?? '';
    if (isDown || query.includes('otter'))
      return sendJson(response.writeHead(400), { error: { code: 400, status: 'INVALID_ARGUMENT' } });
    sendJson(response, query.includes('spiders') ? { claims: [{ text: SPIDERS.claim, claimReview }] } : {});
  });
  const live = open({ googleUrl: google.url, googleKey: 'k3y' });
  const { matches } = await live.match({ text: `${SPIDERS.claim} Mail jo@example.org` });
  expect(matches).toMatchObject([{ publisher: 'checks.example', truth: 'false' }]);
  expect(google.requests[0].url).toMatch(/^\/v1alpha1\/claims:search\?query=[a-z+]+&languageCode=en&key=k3y$/);
  expect(google.requests[0].url).not.toContain('example');
  expect((await live.match({ text: 'Compilers emit machine code.' })).matches).toEqual([]);
  const { message } = await live.match({ text: 'Otters purr.' }).catch((error) => error);
  expect(message).toContain('FACTMEND_GOOGLE_KEY');
  expect(message).not.toContain('k3y');

  await live.factChecks.add([write('held.jsonl', toJsonLines([SPIDERS]))]);
  expect((await live.match({ text: SPIDERS.claim })).matches).toMatchObject([{ id: 'spiders' }]);

  isDown = true;
  const tenant = live.forTenant('ann');
  expect((await tenant.check({ text: SPIDERS.claim, evidence: ['fact-checks'] })).verdict).toBe('refuted');
  expect(await tenant.match({ text: 'Otters purr.' })).toMatchObject({
    matches: [{ id: 'spiders' }],
    notes: [message],
  });
  expect((await tenant.check({ text: 'Otters purr.', evidence: ['fact-checks'] })).verdict).toBe('unchecked');

  const { length } = google.requests;
  await live.corpus.add([write('notes.md', 'Bats use echoes to hunt.')]);
  await live.check({ text: 'Bats use echoes to hunt.' });
  expect(google.requests).toHaveLength(length);
});
