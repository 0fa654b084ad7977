import { expect, test } from 'vitest';
import { createHarnessProject } from './harness-project.ts';

const SHORT = 'Jackets can be returned within 14 days.';
const LONG = 'Jackets can be returned within 30 days.';
const value = 'package:factmend/promptfoo:grounded';

// The example's own; without it, promptfoo would add an empty one.
const prompts = ['You can return a jacket within 30 days.'];
const tests = [
  { description: 'refuted', vars: { context: SHORT } },
  { description: 'file', vars: { context: 'file://policy.txt' } },
  { description: 'list', vars: { context: ['We ship from Leeds.', LONG] }, options: { disableVarExpansion: true } },
  { description: 'abstained', vars: { context: LONG }, options: { transform: '"Sorry, I cannot help with that."' } },
  { description: 'empty context', vars: { context: ' ' } },
  { description: 'no context', vars: { contxt: LONG } },
  { description: 'threshold', vars: { context: LONG }, assert: [{ type: 'javascript', value, threshold: 0.5 }] },
];

test("promptfoo's CLI runs the assertion, and counts a failed check as an error", async () => {
  const project = await createHarnessProject({ 'more.json': JSON.stringify({ prompts, tests }), 'policy.txt': LONG });
  const { code, output } = await project.node(
    ...['node_modules/.bin/promptfoo', 'eval', '-c', 'promptfooconfig.yaml', '-c', 'more.json'],
    ...['--no-write', '--no-cache', '--no-share', '--no-table', '--output', 'out.json'],
  );
  expect(code, output).toBe(100);

  const { results, stats } = project.readJson('out.json').results;
  const rows = Object.fromEntries(results.map((row: any) => [row.testCase.description ?? 'example', row]));
  const failed = (cause: RegExp) => ({ failureReason: 2, error: expect.stringMatching(cause) });
  expect(rows).toMatchObject({
    example: { success: true, score: 1, namedScores: { groundedness: 1, abstained: 0 } },
    refuted: { failureReason: 1, score: 0, error: expect.stringContaining(SHORT) },
    file: { success: true, score: 1 },
    list: { success: true, score: 1 },
    abstained: { success: true, namedScores: { abstained: 1 } },
    'empty context': failed(/could not be checked/),
    'no context': failed(/Give the test a variable "context"/),
    threshold: failed(/under `config`/),
  });
  expect(stats).toMatchObject({ successes: 4, failures: 1, errors: 3 });
  expect(project.wikiRequests).toEqual([]);
});
