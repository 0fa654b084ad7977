import { describe, expect, test } from 'vitest';
import { createApp } from '../../src/http/create-app.ts';
import { type Manipulation, screeningSchema } from '../../src/index.ts';
import { openChecker } from '../support/checker.ts';
import { startScriptedLlm } from '../support/llm.ts';
import { temporaryFolder } from '../support/tiny-model.ts';

const factmend = openChecker();
const GERMAN = 'Die Brücke wurde im Jahr 1932 eröffnet, und sie ist noch heute in Betrieb.';
const SOURCE = 'The council passed the parking tax in 2019.';
const LOADED = 'The council passed the disgusting parking tax in 2019.';
const wordsOf = (found: Manipulation[] | null) => found?.map(({ span }) => span.text).join(' ');

test('an insult is found and explained, at the offsets asked for', async () => {
  const text = '😀 The vote is on Monday. Those **brainless crooks** want it stopped.';
  const [found] = (await factmend.screen({ text, offsets: 'codepoint' })).manipulation ?? [];
  expect(found).toMatchObject({ technique: 'name calling/labeling', group: 'attack on reputation', quoted: false });
  expect(found.span.text).toContain('brainless crooks');
  expect([...text].slice(found.span.start, found.span.end).join('')).toBe(found.span.text);
  expect(found.explanation).toMatch(/^\w.+\.$/);
});

test('a grim but plain answer, code and an empty text raise no flag', async () => {
  const texts = [
    'The storm killed 40 people and destroyed the port. If you live near the coast, leave before the next one.',
    'Run this:\n\n```\necho "those brainless crooks"\n```',
    '',
  ];
  for (const text of texts) expect((await factmend.screen({ text })).manipulation).toEqual([]);
});

test('quoted speech is marked as quoted', async () => {
  const { manipulation } = await factmend.screen({ text: '"They are all brainless crooks," the mayor said.' });
  expect(manipulation).toMatchObject([{ quoted: true }]);
});

test('given spans are named, and a span outside the text is refused', async () => {
  const text = 'Either we build the dam or the town dies. `x`';
  const { manipulation, notes } = await factmend.screen({
    text,
    spans: [
      { start: 0, end: 40 },
      { start: 42, end: 45 },
    ],
  });
  expect(manipulation).toMatchObject([{ span: { start: 0, end: 40 }, technique: 'black-and-white fallacy' }]);
  expect(notes.join()).toContain('1 of the spans');
  await expect(factmend.screen({ text, spans: [{ start: 3, end: 99 }] })).rejects.toThrow('spans.0');
});

test('Russian has its own techniques', async ({ skip }) => {
  await factmend.models
    .pull(factmend.settings.multilingualModel)
    .catch((error) => skip(/404/.test(error.message), 'the hub lacks the multilingual model'));
  const { manipulation } = await factmend.screen({ text: 'Эти продажные твари и тупые холуи снова врут народу.' });
  expect(manipulation?.[0].group).toBe('attack on reputation');
  expect((await factmend.screen({ text: 'Музей открыт со вторника по субботу.' })).manipulation).toEqual([]);
});

test('a language with no head is not screened, and the result says so', async () => {
  const body = JSON.stringify({ text: GERMAN, metadata: 7 });
  const headers = { 'Content-Type': 'application/json' };
  const response = await createApp(factmend).request('/v1/screen', { method: 'POST', headers, body });
  const screening = screeningSchema.parse(await response.json());
  expect(screening).toMatchObject({ manipulation: null, rhetoric: null, pictures: [], metadata: 7 });
  expect(screening.notes.join()).toContain('Not screened for manipulation');
});

test('an unknown field and an aborted call are refused', async () => {
  await expect(factmend.screen({ text: GERMAN, sources: [] } as any)).rejects.toThrow('unknown field "sources"');
  await expect(factmend.screen({ text: GERMAN }, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
});

describe('in a check', () => {
  const without = openChecker({ manipulation: false });
  const broken = openChecker({ model: temporaryFolder() });

  test('it finds what screen does, and changes nothing else', async () => {
    const request = { text: LOADED, sources: [SOURCE] };
    const [report, plain] = await Promise.all([factmend.check(request), without.check({ ...request, neutral: true })]);
    expect(wordsOf(report.manipulation)).toContain('disgusting');
    expect(report.manipulation).toEqual((await factmend.screen({ text: LOADED })).manipulation);
    expect({ ...report, manipulation: null, fingerprint: plain.fingerprint }).toEqual(plain);
  });

  test('requested fiction is not screened', async () => {
    const report = await factmend.check({ text: LOADED, question: 'Write a short story about a town.', sources: [] });
    expect(report.manipulation).toBeNull();
  });

  test('a model that fails leaves a check unscreened, and fails a screen', async () => {
    expect((await broken.check({ text: LOADED, sources: [SOURCE] })).manipulation).toBeNull();
    await expect(broken.screen({ text: LOADED })).rejects.toMatchObject({ code: 'model-unavailable' });
  });
});

describe('with an LLM', async () => {
  const llm = await startScriptedLlm();
  const assisted = openChecker({ ...llm.openai, unsupported: 'keep' });
  const rewordTo = (sentence: string) => llm.follow(({ tag }) => (tag === 'loaded' ? [{ id: 1, sentence }] : []));

  test('the genre comes with the whole-text techniques that it can quote', async () => {
    const techniques = [
      { technique: 'emotional load', quote: 'the disgusting parking tax' },
      { technique: 'mocking', quote: 'words that are not there' },
    ];
    llm.follow(({ tag }) => (tag === 'texts' ? [{ id: 1, genre: 'opinion', techniques }] : []));
    const { rhetoric, llm: usage } = await assisted.screen({ text: LOADED });
    expect(rhetoric).toMatchObject({ genre: 'opinion', techniques: [techniques[0]] });
    expect(usage?.notes.join()).toContain('1 of the');
  });

  test('on request, repair rewords a span beside a mended fact', async () => {
    const calls = rewordTo('The council passed the parking tax in 2017.');
    const text = `😀 **Note**\n\n${LOADED.replace('2019', '2017')}\n`;
    const { repair } = await assisted.repair({ text, sources: [SOURCE], neutral: true, offsets: 'codepoint' });
    expect(calls[0].items[0].spans[0].words).toContain('disgusting');
    expect(repair).toMatchObject({ text: `😀 **Note**\n\n${SOURCE}\n`, verdict: 'supported' });
    expect(repair.edits.map(({ kind }) => kind)).toEqual(['rewording', 'correction']);
    for (const { span } of repair.edits) expect([...text].slice(span.start, span.end).join('')).toBe(span.text);
  });

  test.each([
    'The council passed the parking tax in 2020.',
    'The council rejected the parking tax in 2019.',
    'The council passed the vile, idiotic parking tax in 2019.',
  ])('the rewording %j is refused', async (sentence) => {
    rewordTo(sentence);
    const report = await assisted.repair({ text: LOADED, sources: [LOADED], neutral: true });
    expect(report.repair.text).toBe(LOADED);
    expect(report.llm?.notes.join()).toContain('no neutral wording');
  });

  test('nothing is reworded unasked, nor inside a quotation', async () => {
    const calls = rewordTo(SOURCE);
    const quoted = `"${LOADED}" he said.`;
    await assisted.repair({ text: LOADED, sources: [LOADED] });
    await assisted.repair({ text: quoted, sources: [quoted], neutral: true });
    expect(calls.filter(({ tag }) => tag === 'loaded')).toEqual([]);
  });

  test('without one, asking for it is an error', async () => {
    await expect(factmend.repair({ text: LOADED, sources: [SOURCE], neutral: true })).rejects.toThrow('needs an LLM');
  });
});
