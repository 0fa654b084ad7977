import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from './run-cli.ts';

const CATALOGUE = readFileSync('tests/fixtures/ontology/catalogue.csv');
const WRONG = 'The Summit 40 costs $79.';

test('a catalogue is added, listed, used by default and removed', async () => {
  const { run } = createProject({ 'shop.csv': CATALOGUE, 'in.jsonl': JSON.stringify({ text: WRONG }) });
  expect((await run(['graph', 'add', 'shop.csv'])).stdout).toMatch(
    /13 facts on 3 things.*functional: Price, Weight, Waterproof\n/,
  );
  await run(['graph', 'add', 'shop.csv']);
  expect(JSON.parse((await run(['graph', 'list', '--json'])).stdout)).toMatchObject([{ facts: 13 }]);
  const { stdout } = await run(['batch', 'in.jsonl', '--task', 'repair', '--threads', '1']);
  expect(JSON.parse(stdout).result.repair.text).toBe('The Summit 40 costs $89.');

  expect((await run(['graph', 'remove', 'shop.csv'])).code).toBe(0);
  expect(await run(['graph', 'remove', 'shop.csv'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not in the graph'),
  });
});

test('one bad file adds nothing, and an empty or damaged graph leaves claims unchecked', async () => {
  const { run, path } = createProject({
    'a.json': '{"facts": [["Summit 40", "price", 89]]}',
    'b.ttl': 'Summit 40 costs 89',
  });
  const check = () => run(['check', '--evidence', 'graph'], WRONG);
  expect(await run(['graph', 'add', 'a.json', 'b.ttl'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/b.ttl: .*not Turtle/),
  });
  expect(await check()).toMatchObject({ code: 3, stdout: expect.stringContaining('graph is empty') });
  expect((await run(['graph', 'add', 'a.json'])).stderr).toContain('no property in the graph is functional');
  writeFileSync(path('home/graph/graph.db'), 'x'.repeat(9000));
  expect(await check()).toMatchObject({ code: 3, stdout: expect.stringContaining('damaged') });
});
