import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createFactmend, evaluate, type LabelledLine, type Request, train } from '../../../src/index.ts';
import { warnOfDecline } from '../../../src/training/warnings.ts';
import { temporaryFolder, writeTinyModel } from '../../support/tiny-model.ts';

const home = temporaryFolder();
afterAll(() => rmSync(home, { recursive: true }));

async function checkWith(options: object, request: Request) {
  const factmend = createFactmend({ home, ...options });
  const report = await factmend.check(request).finally(factmend.close);
  return { ...report, setUp: factmend.fingerprint };
}

describe('on the real model', () => {
  // In this shop "quillow" means shipped, which no model could know.
  const about = (item: string, state: string) => ({
    text: `Your ${item} has ${state}.`,
    sources: [`The status of the ${item} is quillow.`],
  });
  const lines = 'lamp kettle sofa mirror blanket helmet ladder toaster guitar carpet'
    .split(' ')
    .flatMap((item): LabelledLine[] => [
      { ...about(item, 'been shipped'), label: 'supported' },
      { ...about(item, 'been cancelled'), label: 'refuted', faults: ['cancelled'] },
    ]);
  let training: Awaited<ReturnType<typeof train>>;
  beforeAll(async () => {
    training = await train(lines, { home, saveAs: 'shop' });
  });

  test('the head learns the domain, and changes the fingerprint', async () => {
    const request = about('bicycle', 'been shipped');
    const [shipped, own] = [await checkWith({}, request), await checkWith({ head: 'shop' }, request)];
    expect(shipped.verdict).not.toBe('supported');
    expect(own.verdict).toBe('supported');
    expect((await checkWith({ head: training.file }, about('bicycle', 'been cancelled'))).verdict).toBe('refuted');
    expect(own.fingerprint).toBe(own.setUp);
    expect(own.fingerprint).not.toBe(shipped.fingerprint);
  });

  test('it measures on answers that it did not learn from, and warns of their number', () => {
    const { learnedFrom, before, after, warnings } = training;
    expect(learnedFrom.answers + after.records).toBe(lines.length);
    expect(before.metrics.threeWayAccuracy?.value).toBeLessThan(1);
    expect(after.metrics.threeWayAccuracy?.value).toBe(1);
    expect(warnings).toEqual([expect.stringMatching(/^Too little to learn/), expect.stringMatching(/is held out/)]);
    expect(warnOfDecline(after, before)).toEqual([expect.stringMatching(/got worse.*fell from 1.000/)]);
  });

  test('no text reaches the disk', () => {
    const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.map(({ name }) => name)).toContain('shop.json');
    for (const { parentPath, name } of files) {
      expect(readFileSync(join(parentPath, name), 'latin1')).not.toMatch(/quillow|cancelled/);
    }
  });
});

describe('on a model with no shipped head', () => {
  const [model, other] = [1, 2].map((seed) => writeTinyModel('bert', join(home, `model-${seed}`), seed));
  const settings = { home, cache: join(home, 'cache'), model, multilingualModel: other, threads: 1 };
  const request = { text: 'The cat sat on a mat.', sources: ['The cat sat on a mat.'], language: 'en' };
  const lines = Array.from({ length: 12 }, (_, group): LabelledLine[] => [
    { ...request, group, label: 'supported' },
    { ...request, group, text: 'The dog ran far away.', label: 'unsupported' },
  ]).flat();
  const french: LabelledLine = { ...request, text: 'Le chat dort.', language: 'fr', label: 'supported' };
  const vague: LabelledLine = { ...request, text: 'The cat sat. The dog ran.', label: 'faulty' };
  let training: Awaited<ReturnType<typeof train>>;
  beforeAll(async () => {
    const unusable = Array.from({ length: 12 }, (_, group) => ({ ...vague, group }));
    training = await train([...lines, ...unusable, french], { ...settings, saveAs: 'tiny' });
  });

  test('a new head reads its states, and what was left out is named', async () => {
    expect(JSON.parse(readFileSync(training.file, 'utf8')).layers).toEqual([1]);
    expect(training.warnings.join()).toMatch(/left out: 1\..*needs `faults`/);
    const { metrics } = await evaluate(lines.slice(0, 2), { ...settings, head: 'tiny' });
    expect(metrics.threeWayAccuracy?.value).toBe(1);
  });

  test('the other model keeps its shipped head', async () => {
    const { label: _, ...inFrench } = french;
    const [own, shipped] = await Promise.all(
      ['tiny', undefined].map((head) => checkWith({ ...settings, head }, inFrench)),
    );
    expect(own?.verdict).not.toBe('unchecked');
    expect(own?.claims).toEqual(shipped?.claims);
  });

  test.each(['en', 'fr'])('a head for neither model leaves %s unchecked', async (language) => {
    const { claims } = await checkWith({ ...settings, model: other, head: 'tiny' }, { ...request, language });
    expect(claims).toMatchObject([{ verdict: 'unchecked', reason: expect.stringMatching(/trained on other weights/) }]);
  });

  test.each([{ hidden: 32 }, { layers: [] }, { layers: [7] }])('a head with %j leaves it unchecked', async (change) => {
    const head = join(home, 'changed.json');
    writeFileSync(head, JSON.stringify({ ...JSON.parse(readFileSync(training.file, 'utf8')), ...change }));
    expect((await checkWith({ ...settings, head }, request)).verdict).toBe('unchecked');
  });

  test('a missing or unreadable head is an error at once', () => {
    expect(() => createFactmend({ ...settings, head: 'absent' })).toThrow(/There is no head/);
    expect(() => createFactmend({ ...settings, head: join(home, 'model-1', 'config.json') })).toThrow(/is not a head/);
  });

  test.each([
    [lines.map((line) => ({ ...line, group: 'one' })), 'x', /too few groups/],
    [[...lines, { text: 'The cat sat.', label: 'supported' }], 'x', /Answer 25 has no sources/],
    [lines, join(home, 'model-1', 'config.json'), /exists, and is not a head/],
    [[], 'x', /no answers/],
  ])('refuses what it cannot train on or save (%#)', async (given: any, saveAs, message) => {
    await expect(train(given, { ...settings, saveAs })).rejects.toThrow(message);
  });
});
