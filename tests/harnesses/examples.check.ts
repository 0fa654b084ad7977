import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, RIGHT, WRONG } from '../src/cli/run-cli.ts';
import { createHarnessProject, requireHarness } from './harness-project.ts';

test('evalite scores the example, and fails an eval whose check failed', async () => {
  const broken = `import { evalite } from 'evalite';
    import { groundedness } from 'factmend/evalite';
    evalite('Broken', { data: [{ input: { context: [] } }], task: () => '${RIGHT}', scorers: [groundedness()] });`;
  const project = await createHarnessProject({ 'broken.eval.ts': broken });
  const { code, output } = await project.node('node_modules/.bin/evalite', 'run', '--outputPath', 'out.json');
  expect(code, output).toBe(1);
  const results = Object.fromEntries(project.readJson('out.json').evals.map((one: any) => [one.name, one.results]));
  expect(results).toMatchObject({
    Returns: [{ status: 'success', scores: [{ name: 'Groundedness', score: 1 }] }],
    Broken: [{ status: 'fail', scores: [], output: { message: expect.stringMatching(/could not be checked/) } }],
  });
});

test("the scorer runs beside autoevals' own, and takes its partial arguments", async () => {
  const partial = `import './autoevals.js';
    import { makePartial } from 'autoevals';
    import { Groundedness } from 'factmend/autoevals';
    const scorer = makePartial(Groundedness).partial({ context: '${RIGHT}' });
    console.log((await scorer({ output: '${RIGHT}' })).score);`;
  const { node } = await createHarnessProject({ 'partial.js': partial });
  expect(await node('partial.js')).toEqual({ code: 0, output: 'Levenshtein 0.95\nGroundedness 0.00\n1\n' });
});

test('vitest passes the example', async () => {
  const { code, output } = await (await createHarnessProject()).node(resolve('node_modules/vitest/vitest.mjs'), 'run');
  expect(output).toMatch(/Tests +1 passed/);
  expect(code).toBe(0);
});

test("Azure's client gets a correction from the server", async () => {
  const { child } = createProject().start(['serve', '--port', '0']);
  const [url = ''] = /http:\S+/.exec(String((await once(child.stdout, 'data'))[0])) ?? [];
  const { node } = await createHarnessProject();
  expect(await node('azure.js', url)).toEqual({ code: 0, output: 'true The patient is 54 years old.\n' });
});

test("the CI reports pass SARIF's schema and a strict XML parser, whatever the text", async () => {
  const text = `${WRONG}\r\n\r\nThe <b>toll</b> & "fee" \u001b[31m is {9} \uffff euros ]]> in 🌉 Sydney.\r\n`;
  const { run } = createProject({ 'a b#%é.md': text, 'empty.md': '', 's.txt': RIGHT });
  const check = (format: string) => run(['check', '.', 'gone.md', '-s', 's.txt', '--format', format]);

  const { $schema: _, id: __, ...schema } = requireHarness('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const ajv = new (requireHarness('ajv'))({ strict: false, unicodeRegExp: false, validateFormats: false });
  const log = JSON.parse((await check('sarif')).stdout);
  ajv.validate(schema, log);
  expect(ajv.errors).toBeNull();
  expect(log.runs[0].results).toHaveLength(2);

  const tags: string[] = [];
  const parser = new (requireHarness('saxes').SaxesParser)();
  parser.on('opentag', ({ name }: any) => tags.push(name));
  parser.write((await check('junit')).stdout).close();
  expect(tags.filter((name) => !name.startsWith('test'))).toEqual(['failure', 'failure', 'skipped', 'error']);
});
