import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { canRunWiki, startWiki } from '../../scripts/wiki/start-wiki.ts';
import { createFactmend } from '../../src/index.ts';
import { openChecker, verdictsOf } from '../support/checker.ts';
import { temporaryFolder, writeTinyModel } from '../support/tiny-model.ts';

const factmend = openChecker();
const REQUEST = {
  text: 'The Skarra tower is 83 metres tall.\n\nThe tower opened in 1911.',
  sources: ['The Skarra tower opened in 1911. It is 38 metres tall.'],
};

function open(options: object) {
  const opened = createFactmend({ resultCache: false, evidence: [], threads: 1, ...options });
  onTestFinished(() => opened.close());
  return opened;
}

test('events come block by block, and add up to the report', async () => {
  const events = [];
  for await (const event of factmend.events('repair', { ...REQUEST, metadata: { run: 7 } })) events.push(event);
  expect(events.map(({ type }) => type)).toEqual(['claim', 'edit', 'progress', 'claim', 'progress', 'report']);
  expect(events.at(-1)).toMatchObject({
    report: {
      claims: [events[0].claim, events[3].claim],
      score: 0.5,
      metadata: { run: 7 },
      fingerprint: factmend.fingerprint,
      repair: { edits: [events[1].edit] },
    },
  });
});

test('a report is the same alone and among other work', async () => {
  const alone = await factmend.repair(REQUEST);
  const others = ['It opened in 1912.', 'It opened in 1913.'].map((text) => factmend.check({ ...REQUEST, text }));
  expect((await Promise.all([factmend.repair(REQUEST), ...others]))[0]).toEqual(alone);
});

test('an aborted call rejects', async () => {
  await expect(factmend.check(REQUEST, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([
  [{ text: 'A.', source: ['B.'] }, 'invalid-input', /unknown field "source"/],
  [{ text: 'A.', sources: null }, 'invalid-input', /sources: expected a list/],
  [{ text: 'A.', sources: undefined }, 'invalid-input', /sources: expected a list/],
  [{ text: 'A. '.repeat(70_000), sources: [] }, 'too-large', /check it in parts/],
])('bad input is refused with its cause (%#)', async (request: any, code, message) => {
  await expect(factmend.check(request)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ['empty sources', {}, { sources: [] }, /sources are empty/],
  ['blank sources', {}, { sources: [' \n'] }, /sources are empty/],
  ['a missing model', { model: '/no/such/model' }, {}, /model \/no\/such\/model cannot be used/],
  ['a wiki that is down', { wikipediaUrl: 'http://127.0.0.1:1/api.php' }, { evidence: ['wikipedia'] }, /127.0.0.1/],
])('%s leave every claim unchecked and unedited', async (_, options, request, reason) => {
  const report = await open(options).repair({ ...REQUEST, ...request });
  expect(report).toMatchObject({
    verdict: 'unchecked',
    score: null,
    repair: { text: REQUEST.text, verdict: 'unchecked' },
  });
  expect(verdictsOf(report)).toEqual(['unchecked', 'unchecked']);
  expect(report.claims[0]).toMatchObject({ support: null, reason: expect.stringMatching(reason) });
});

test('another model is used by setting its name, and shows in the fingerprint', async () => {
  const report = await open({ model: writeTinyModel('bert'), cache: temporaryFolder() }).check(REQUEST);
  expect(report.claims.map(({ support }) => typeof support)).toEqual(['number', 'number']);
  expect(report.fingerprint).not.toBe(factmend.fingerprint);
});

describe('the result cache', () => {
  test('answers a second run without loading the model, and holds no text', async () => {
    const home = temporaryFolder();
    const first = open({ home, resultCache: true });
    const expected = await first.repair(REQUEST);
    await first.close();

    const stages: string[] = [];
    const second = open({ home, resultCache: true, onProgress: ({ stage }: any) => stages.push(stage) });
    expect(await second.repair(REQUEST)).toEqual(expected);
    expect(stages).toEqual([]);
    for (const file of readdirSync(home)) expect(readFileSync(join(home, file), 'latin1')).not.toMatch(/Skarra|tower/);
  });

  test('costs only time when it is damaged', async () => {
    const home = temporaryFolder();
    writeFileSync(join(home, 'results.sqlite'), 'not a database, though long enough to be read as one');
    expect(await open({ home, resultCache: true }).check(REQUEST)).toEqual(await factmend.check(REQUEST));
  });
});

describe.runIf(await canRunWiki())('with no sources, against a real MediaWiki', () => {
  let wiki: Awaited<ReturnType<typeof startWiki>>;
  beforeAll(async () => {
    wiki = await startWiki({ pages: 'tests/fixtures/wiki-pages.jsonl' });
  });
  afterAll(() => wiki.stop());
  const repair = (text: string) => open({ wikipediaUrl: wiki.url, evidence: undefined }).repair({ text });

  test('a wrong year and place are mended, citing the page', async () => {
    const report = await repair('Kestrany was founded in 1472. Marta Vessely was born in Lisbon.');
    expect(report.repair.text).toBe('Kestrany was founded in 1274. Marta Vessely was born in Kestrany.');
    expect(report.claims[0].evidence[0].source).toMatchObject({
      title: 'Kestrany',
      url: expect.stringContaining('Kestrany'),
    });
  });

  test('what the wiki does not mention is reported, and is no fault', async () => {
    const text = 'Marta Vessely kept a tame otter called Biscuit.';
    expect(await repair(text)).toMatchObject({ verdict: 'unsupported', faults: 0, repair: { text } });
  });
});
