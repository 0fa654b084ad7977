import { expect, test } from 'vitest';
import { reportSchema } from '../../../domain/report.ts';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

test('marks the wrong words and quotes the evidence', async () => {
  const { run } = createProject({ 'a.md': `# Bridges\n\n${WRONG}\n`, 's.txt': RIGHT });
  const { code, stdout, stderr } = await run(['check', 'a.md', '--source', 's.txt']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  const [heading, line, carets = '', evidence] = stdout.split('\n');
  const underline = carets.slice('   | '.length);
  expect(heading).toContain(`a.md:3:${underline.indexOf('^') + 1}: refuted: `);
  expect(line).toBe(` 3 | ${WRONG}`);
  expect(underline.slice(WRONG.indexOf('1923'))).toBe('^^^^');
  expect(evidence).toBe(`   = refuted by s.txt: "${RIGHT}"`);
  expect(stdout).toMatch(/\n1 fault: 1 refuted.*\n$/);
});

test('reads standard input, and counts offsets as asked', async () => {
  const { run } = createProject({ 's.txt': RIGHT });
  const { code, stdout } = await run(['check', '-s', 's.txt', '--json', '--offsets', 'codepoint'], `🌉\n\n${RIGHT}`);
  expect(code).toBe(0);
  expect(reportSchema.parse(JSON.parse(stdout)).claims).toMatchObject([{ verdict: 'supported', span: { start: 3 } }]);
});

test.each([
  ['an empty source', ['--source', 'empty.txt']],
  ['a model that is missing', ['--source', 's.txt', '--model', './nowhere']],
  ['a wiki that is down', []],
])('%s leaves the answer unchecked', async (_, flags) => {
  const { code, stdout } = await createProject({ 's.txt': RIGHT, 'empty.txt': '' }).run(['check', ...flags], WRONG);
  expect(code).toBe(3);
  expect(stdout).toMatch(/unchecked: [\s\S]*Incomplete check/);
});
