import { expect, test } from 'vitest';
import { FACT_CHECKS, toJsonLines } from '../../support/fact-checks.ts';
import { createProject } from './run-cli.ts';

const [SPIDERS] = FACT_CHECKS;

test('fills the store, matches alone and in a batch, and empties it', async () => {
  const { run } = createProject({
    'checks.jsonl': `${toJsonLines(FACT_CHECKS)}oops\n`,
    'in.jsonl': toJsonLines([{ id: 'a', text: SPIDERS.claim, limit: 1 }]),
  });
  expect(await run(['fact-checks', 'add', 'checks.jsonl', '--no-embed'])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('Added 6 fact-checks'),
    stderr: expect.stringContaining('checks.jsonl:7: Not JSON'),
  });
  const { stdout } = await run(['match'], SPIDERS.claim);
  expect(stdout).toMatch(
    /^same .*\n {2}rated "False" by Checks on 2020-05-06\n {2}https:\/\/checks.example\/spiders\n$/,
  );
  const batch = await run(['batch', 'in.jsonl', '--task', 'match']);
  expect(JSON.parse(batch.stdout)).toMatchObject({
    id: 'a',
    result: { matches: [{ id: 'spiders', relation: 'same' }] },
  });
  expect((await run(['fact-checks', 'remove', 'checks.jsonl'])).stdout).toBe('Removed 6 fact-checks.\n');
  expect(await run(['match'], SPIDERS.claim)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('fact-checks sync'),
  });
});

test('trains a matcher from clean and noisy pairs, and uses it', async () => {
  const animals = 'cat dog owl fox bee cow pig hen rat bat'.split(' ');
  const checks = animals.flatMap((animal) =>
    ['piano', 'chess', 'tennis', 'poker'].map((game) => ({
      id: `${animal}-${game}`,
      claim: `A ${animal} learned to play ${game}.`,
    })),
  );
  const pairs = checks.map(({ id }) => ({ text: `wow, this ${id.replace('-', ' plays ')}`, match: id }));
  const { run } = createProject({
    'checks.jsonl': toJsonLines(checks),
    'pairs.jsonl': toJsonLines([...pairs, { text: 'Good morning, everyone', match: 'cat-chess', noisy: true }]),
  });
  await run(['fact-checks', 'add', 'checks.jsonl']);
  const flags = ['--name', 'pets', '--normalise', 'min-max', '--self-adaptive', '--epochs', '3', '--json'];
  const { stdout, stderr } = await run(['train', 'match', 'pairs.jsonl', ...flags]);
  expect(stderr).toBe('');
  const training = JSON.parse(stdout);
  expect(training.pairs.learned + training.pairs.heldOut).toBe(40);
  expect(training.pairs.dropped).toBe(1);
  expect(training.after).toBeGreaterThan(0.9);
  const used = await run(['match', '--matcher', 'pets', '--json', '--limit', '1'], 'A fox learned to play chess.');
  expect(JSON.parse(used.stdout).matches).toMatchObject([{ id: 'fox-chess' }]);
});
