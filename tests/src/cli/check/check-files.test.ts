import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { createFaultTest } from '../../../../src/cli/check/checked-file.ts';
import { createProject, RIGHT, WRONG } from '../run-cli.ts';

function createDocs() {
  const project = createProject({ 's.txt': RIGHT });
  mkdirSync(project.path('docs/.drafts'), { recursive: true });
  const files = {
    'a wrong #1.md': `\ufeff# Bridges\r\n\r\n🌉 ${WRONG}\r\n`,
    'empty.md': '',
    'right.txt': RIGHT,
    'data.json': '{}',
    '.drafts/hidden.md': WRONG,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(project.path(`docs/${name}`), text);
  return project;
}

test('checks the documents of a folder once each, and writes SARIF beside the text', async () => {
  const { run, read } = createDocs();
  const args = ['check', 'docs', './docs/right.txt', '-s', 's.txt', '--format', 'sarif', '--out', 'out/a.sarif'];
  const { code, stdout, stderr } = await run([...args, '--offsets', 'codepoint']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  expect(stdout).toMatch(/^docs\/a wrong #1\.md:3:40: refuted/);
  expect(stdout).toMatch(/^3 files in .*: 1 clean, 1 with faults, 1 without claims, 0 unchecked, 0 errors/m);

  const [{ results, invocations }] = JSON.parse(read('out/a.sarif')).runs;
  const region = { startLine: 3, startColumn: 40, endLine: 3, endColumn: 44, snippet: { text: '1923' } };
  expect(results).toMatchObject([
    {
      ruleId: 'refuted',
      level: 'error',
      message: { text: expect.stringContaining(RIGHT) },
      locations: [{ physicalLocation: { artifactLocation: { uri: 'docs/a%20wrong%20%231.md' }, region } }],
    },
  ]);
  expect(invocations).toMatchObject([{ executionSuccessful: true }]);
});

test('JUnit has a case for each claim, and a file that cannot be read stops no other', async () => {
  const { code, stdout, stderr } = await createDocs().run([
    'check',
    'gone.md',
    'docs',
    '-s',
    's.txt',
    '--format',
    'junit',
  ]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: Cannot read gone\.md.*\n4 files/)]);
  const document = parseDocument(stdout, { xmlMode: true });
  const find = (tag: string) => DomUtils.getElementsByTagName(tag, document).map(({ attribs }) => attribs);
  expect(find('testsuites')).toMatchObject([{ tests: '4', failures: '1', errors: '1', skipped: '1' }]);
  expect(find('testcase')[1]).toMatchObject({ file: 'docs/a wrong #1.md', line: '3' });
  expect(find('failure')).toMatchObject([{ type: 'refuted', message: expect.stringContaining('"1923"') }]);
});

test('a failed check looks clean in no format', async () => {
  const { run } = createDocs();
  const check = (format: string) => run(['check', 'docs', '-s', 's.txt', '--model', './nowhere', '--format', format]);
  const [sarif, junit, json] = await Promise.all([check('sarif'), check('junit'), check('json')]);
  expect([sarif.code, junit.code, json.code]).toEqual([3, 3, 3]);
  expect(JSON.parse(sarif.stdout).runs).toMatchObject([
    { invocations: [{ executionSuccessful: false }], results: [{ ruleId: 'unchecked' }, { ruleId: 'unchecked' }] },
  ]);
  expect(junit.stdout).toMatch(/<testsuites [^>]*errors="2"/);
  expect(JSON.parse(json.stdout)[2]).toMatchObject({ file: 'docs/right.txt', result: { verdict: 'unchecked' } });
});

test('a folder with no documents is an error', async () => {
  const { code, stderr } = await createProject({ 'a.json': '{}' }).run(['check', '.']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('holds no .md')]);
});

test('an unsupported claim is a fault only where the report counts it', () => {
  const claims: any[] = [{ verdict: 'refuted' }, { verdict: 'unsupported' }];
  expect(claims.map(createFaultTest({ claims, faults: 1 } as any))).toEqual([true, false]);
  expect(claims.map(createFaultTest({ claims, faults: 2 } as any))).toEqual([true, true]);
});

test('the example finds its fault', () => {
  const { env, path, read } = createProject();
  expect(spawnSync('examples/ci/check-docs.sh', [path('a.sarif')], { env }).status).toBe(1);
  expect(JSON.parse(read('a.sarif')).runs[0].results).toMatchObject([{ ruleId: 'refuted' }]);
});
