import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { planCases } from '../../evals/run/plan-set.ts';
import { sample } from '../../evals/run/sets.ts';
import { loadChef } from '../../evals/sets/chef.ts';
import { loadQags } from '../../evals/sets/qags.ts';
import { loadXnliRussian } from '../../evals/sets/xnli.ts';
import { temporaryFolder } from '../support/tiny-model.ts';

function dataWith(files: Record<string, string | object[]>): string {
  const data = temporaryFolder();
  onTestFinished(() => rmSync(data, { recursive: true }));
  for (const [name, rows] of Object.entries(files)) {
    mkdirSync(dirname(join(data, name)), { recursive: true });
    writeFileSync(
      join(data, name),
      typeof rows === 'string' ? rows : rows.map((row) => JSON.stringify(row)).join('\n'),
    );
  }
  return data;
}

test('a sample is the same each time, and within every larger one', () => {
  const items = [...Array(100).keys()];
  expect(sample(items, 10)).toHaveLength(10);
  expect(sample(items, 10)).not.toEqual(items.slice(0, 10));
  expect(sample(items, 30)).toEqual(expect.arrayContaining(sample(items, 10)));
  expect(sample(items)).toEqual(items);
});

test('the loaders read labels as their sets define them', () => {
  const votes = (...responses: string[]) => ({ sentence: 's', responses: responses.map((response) => ({ response })) });
  const data = dataWith({
    'qags/mturk_cnndm.jsonl': [
      { article: 'a', summary_sentences: [votes('yes', 'no', 'yes'), votes('no', 'no', 'yes')] },
    ],
    'qags/mturk_xsum.jsonl': [],
    'chef/dev.json': [
      { claim: '甲', evidences: '乙', label: 1 },
      { claim: '甲', evidences: ' ', label: 2 },
    ],
    'xnli-ru/xnli_ru.csv': 'gold_label,sentence1,sentence2,promptID\nneutral,"Да, он дома.",Он спит.,7\n',
  });
  expect(loadQags(data).map(({ label }) => label)).toEqual(['supported', 'faulty']);
  expect(loadChef(data).map(({ label }) => label)).toEqual(['refuted']);
  expect(loadXnliRussian(data)).toEqual([
    { request: { text: 'Он спит.', sources: ['Да, он дома.'] }, label: 'unsupported', group: '7' },
  ]);
});

test('cases that would search a wiki are refused until one is named', () => {
  const data = dataWith({ 'cases.jsonl': [{ id: 'a', request: { text: 'Paris is in Spain.' } }] });
  const plan = (flags: object) =>
    planCases('open', { file: () => join(data, 'cases.jsonl') }, { data, split: 'held-out', ...flags });
  expect(() => plan({})).toThrow(/--wikipedia-url/);
  expect(() => plan({ wikipediaUrl: 'http://127.0.0.1:1/api.php' })).not.toThrow();
});
