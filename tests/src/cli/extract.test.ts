import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from './run-cli.ts';

const SHOP = readFileSync('tests/fixtures/ontology/shop.ttl');
const TEXT = 'Tidewater Robotics has its headquarters in Porto.';
const FLAGS = ['--ontology', 'shop.ttl', '--dictionary', 'terms.csv', '--threads', '1'];

test('new terms are proposed and reviewed, and a batch then follows the decisions', async () => {
  const { run, read } = createProject({ 'shop.ttl': SHOP, 'in.jsonl': JSON.stringify({ text: TEXT }) });
  const first = await run(['extract', ...FLAGS, '--propose'], TEXT);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('2 new terms') });
  expect(first.stdout).toContain('Tidewater Robotics -headquarters-> Porto');

  expect((await run(['terms', 'review', 'terms.csv'], 'y\nwhat\nn\n')).stdout).toBe('Reviewed 2 terms; 0 left.\n');
  expect(read('terms.csv')).toContain('Tidewater Robotics,Company,yes');
  const { stdout } = await run(['batch', 'in.jsonl', '--task', 'extract', ...FLAGS]);
  expect(JSON.parse(stdout).result).toMatchObject({ terms: [{ entry: 'Tidewater Robotics' }], relations: [] });
});

test("review keeps a spreadsheet's own layout, and writes no formula", async () => {
  const { run, read } = createProject({ 'terms.csv': 'Term;Class;Note;Accept\r\n=1+1;City;keep;\r\n' });
  await run(['terms', 'review', 'terms.csv'], '=Company\n');
  expect(read('terms.csv')).toBe("\ufeffTerm;Class;Note;Accept\n'=1+1;Company;keep;yes\n");
});

test('a bad ontology or dictionary is named, with the cause', async () => {
  const { run } = createProject({ 'shop.ttl': SHOP, 'terms.csv': 'term,class\nPorto,Town\n' });
  expect(await run(['extract', ...FLAGS], TEXT)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/terms.csv.*"Town"/),
  });
  expect(await run(['extract', '--ontology', 'no.ttl'], TEXT)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no.ttl'),
  });
});
