import { expect, test } from 'vitest';
import { createProject } from './run-cli.ts';

const LOADED = 'The vote is on Monday.\nThose brainless crooks want it stopped.\n';
const THINGS = 'kettle sofa lamp bicycle jacket camera rug desk phone clock oven tent'.split(' ');

test('check shows manipulation, and exits as it would without', async () => {
  const project = createProject({ 'a.md': LOADED, 'source.txt': LOADED });
  const { code, stdout } = await project.run(['check', 'a.md', '--source', 'source.txt']);
  expect(stdout).toMatch(/a\.md:2:\d+: rhetoric: name calling\/labeling \(attack on reputation, \d+%\)/);
  expect(stdout).toContain('1 span may be manipulative.\nNo faults');
  expect(code).toBe(0);
});

test("a team's own marks train a head that screen then uses", async () => {
  const lines = THINGS.flatMap((thing) => [
    {
      text: `The ${thing} is blue, and stock is limited.`,
      spans: [{ text: 'stock is limited', technique: 'Slogans' }],
    },
    { text: `The ${thing} is blue, and it weighs little.`, spans: [] },
  ]);
  const project = createProject({ 'marks.jsonl': lines.map((line) => JSON.stringify(line)).join('\r\n') });
  const trained = await project.run(['train', 'manipulation', 'marks.jsonl', '--name', 'shop', '--json']);
  const { before, after, warnings } = JSON.parse(trained.stdout);
  expect([before.metrics.spanF1.value, after.metrics.spanF1.value]).toEqual([0, 1]);
  expect(warnings.join()).toContain('Too little to learn from');

  const { stdout, code } = await project.run(
    ['screen', '--manipulation-head', 'shop'],
    'The mirror is red, and stock is limited.',
  );
  expect(stdout).toContain('rhetoric: slogans');
  expect(code).toBe(0);
});

test('a bad mark stops training, with its line and the choices', async () => {
  const project = createProject({
    'marks.jsonl': '{"text":"It is vile.","spans":[{"text":"vile","technique":"rude"}]}',
  });
  const { code, stderr } = await project.run(['train', 'manipulation', 'marks.jsonl', '--name', 'x']);
  expect(stderr).toMatch(/Line 1: .*spans\.0\.technique.*loaded language/);
  expect(code).toBe(2);
});
