import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sample } from '../../evals/run/sets.ts';
import { loadChef } from '../../evals/sets/chef.ts';
import { loadFactcheckBench } from '../../evals/sets/factcheck-bench.ts';
import { loadFever, loadFeverPages } from '../../evals/sets/fever.ts';
import { loadQags } from '../../evals/sets/qags.ts';
import { loadFoolMeTwicePages, loadOpenFoolMeTwice } from '../../evals/sets/wikipedia-claims.ts';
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

test('FEVER keeps the claims whose pages we have, and undoes its tokenisation', () => {
  const page = 'Orlow_-LRB-bridge-RRB-';
  const row = (claim: string, label: string, ...set: unknown[][]) => ({
    claim,
    label,
    evidence: [set.map((at) => [1, 1, ...at])],
  });
  const data = dataWith({
    'wikipedia/leads-2017.jsonl': [],
    'fever/wiki-pages-partial.jsonl': [{ id: page, lines: "2\tIt -LRB- 1932 -RRB- is the town 's ." }],
    'fever/paper_dev.jsonl': [
      row('Orlow is old.', 'SUPPORTS', [page, 2]),
      row('Orlow is new.', 'REFUTES', [page, 2], [page, 3]),
      row('Orlow is red.', 'NOT ENOUGH INFO', [null, null]),
      row('Orlowa is red.', 'NOT ENOUGH INFO', [null, null]),
    ],
  });
  expect(loadFeverPages(data)).toEqual([{ title: 'Orlow (bridge)', text: "It (1932) is the town's." }]);
  expect(loadFever(data)).toMatchObject([
    { label: 'supported', group: 'Orlow (bridge)', gold: [["It (1932) is the town's."]] },
    { label: 'unsupported', group: 'Orlow (bridge)', gold: [] },
  ]);
});

test('FoolMeTwice is pooled by page, and Factcheck-Bench read by claim', () => {
  const under = (text: string) => [{ section_header: 'Life | Youth', text }];
  const row = {
    text: 'c',
    label: 'REFUTES',
    wikipedia_page: 'Ann',
    gold_evidence: under('Z.'),
    retrieved_evidence: under('A.'),
  };
  const sentence = { claims: ['a', 'b'], claims_factuality_label: ['NA', false], auto_evidence: [['x'], ['y']] };
  const data = dataWith({
    'foolmetwice/dev.jsonl': [row, row],
    'factcheck-bench/factcheck-GPT-benchmark.jsonl': [{ prompt: 'p', sentences: { sentence1: sentence } }],
  });
  expect(loadFoolMeTwicePages(data)).toEqual([{ title: 'Ann', text: '## Life, Youth\n\nA.\n\nZ.' }]);
  expect(loadOpenFoolMeTwice(data)[0]).toMatchObject({ request: { text: 'c', question: 'Ann' }, label: 'refuted' });
  expect(loadFactcheckBench(data)).toMatchObject([{ request: { text: 'b', sources: ['y'] }, label: 'refuted' }]);
});
