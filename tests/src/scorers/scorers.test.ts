import { describe, expect, test } from 'vitest';
import { createFactmend } from '../../../src/index.ts';
import { createGroundedness } from '../../../src/scorers/autoevals.ts';
import { groundedness } from '../../../src/scorers/evalite.ts';
import { createAssertion } from '../../../src/scorers/promptfoo.ts';
import '../../../src/scorers/vitest.ts';
import { openChecker } from '../../support/checker.ts';
import { serveOnLoopback } from '../../support/loopback.ts';
import { RIGHT, WRONG } from '../cli/run-cli.ts';

const factmend = openChecker();
const broken = openChecker({ model: './nowhere' });
const HALF = `${RIGHT} Its pylons are made of gold.`;
const REFUSAL = 'Sorry, I cannot help with that.';

type Score = (output: any, vars: any, options?: any) => Promise<{ score: number | null }>;

describe.each<[string, Score]>([
  ['promptfoo', (output, vars, config) => createAssertion({ factmend })(output, { vars, config })],
  [
    'autoevals',
    (output, { context, question }, options) =>
      createGroundedness({ factmend, ...options })({ output, context, input: question }),
  ],
  ['evalite', (output, input, options) => groundedness({ factmend, ...options })({ input, output })],
])('%s', (name, run) => {
  const score = async (...args: Parameters<Score>) => (await run(...args)).score;

  test('scores the share of supported claims', async () => {
    expect(await score(RIGHT, { context: RIGHT })).toBe(1);
    expect(await score(HALF, { context: [RIGHT] })).toBe(0.5);
    expect(await score(WRONG, {}, { sources: [RIGHT] })).toBe(0);
    expect(await score('In 1932.', { context: [{ body: RIGHT }], question: 'When did the bridge open?' })).toBe(1);
  });

  test('sets an answer with no claims apart', async () => {
    expect(await score(REFUSAL, { context: RIGHT })).toBe(name === 'autoevals' ? null : 1);
    expect(await score(REFUSAL, { context: RIGHT }, { abstention: 'fail' })).toBe(0);
  });

  test.each([
    [/could not be checked.*nowhere/, RIGHT, { factmend: broken }],
    [/output is empty/, ' ', {}],
    [/not text/, { answer: RIGHT }, {}],
    [/unknown field "treshold"/, RIGHT, { treshold: 1 }],
    [/abstention/, RIGHT, { abstention: 'skip' }],
  ])('rejects with %s', async (cause, output, options) => {
    await expect(run(output, { context: RIGHT }, options)).rejects.toThrow(cause);
  });

  test('searches outside only when told to', async () => {
    const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
    const open = createFactmend({
      wikipediaUrl: wiki.url,
      evidence: ['wikipedia'],
      resultCache: false,
      fetchCache: false,
    });
    await expect(run(WRONG, { context: null }, { factmend: open })).rejects.toThrow(/nothing to check/);
    await expect(run(WRONG, { context: [] }, { factmend: open })).rejects.toThrow(/could not be checked/);
    expect(wiki.requests).toEqual([]);
    await expect(run(WRONG, {}, { factmend: open, evidence: ['wikipedia'] })).rejects.toThrow(/could not be checked/);
    expect(wiki.requests).not.toEqual([]);
    await open.close();
  });
});

test("promptfoo's assertion takes a threshold, and a context from the provider", async () => {
  const context = { providerResponse: { metadata: { docs: [RIGHT] } } };
  const assertion = createAssertion({ factmend, contextVar: 'docs' });
  expect(await assertion(HALF, context)).toMatchObject({ pass: false, reason: expect.stringMatching(/1 of 2.*gold/s) });
  expect(await assertion(HALF, { ...context, config: { threshold: 0.5 } })).toMatchObject({ pass: true });
});

test("evalite's scorer finds the answer in an output that is an object", async () => {
  const scorer = groundedness({ factmend, from: ({ output }: any) => ({ output: output.text, context: output.docs }) });
  expect(await scorer({ input: 'When?', output: { text: RIGHT, docs: [RIGHT] } })).toMatchObject({ score: 1 });
});

test('the matcher quotes the evidence, and fails both ways when the check does', async () => {
  const options = { factmend, sources: [RIGHT] };
  await expect(RIGHT).toBeGrounded(options);
  await expect(expect(WRONG).toBeGrounded(options)).rejects.toThrow(/refuted: .*1923.*1932/);
  await expect(expect(RIGHT).not.toBeGrounded(options)).rejects.toThrow(/not to be grounded/);
  await expect(expect(WRONG).not.toBeGrounded({ ...options, factmend: broken })).rejects.toThrow(/not be checked/);
  await expect(expect(WRONG).toBeGrounded({ factmend, sources: undefined } as any)).rejects.toThrow(/nothing to check/);
});
