import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_MODEL } from '../../../domain/settings.ts';
import { entryFolder } from '../../../tools/inference/models/model-entries.ts';
import { loadTokenizer } from '../../../tools/inference/tokenize.ts';
import { loadSplitTokenizer, splitTokenizer } from '../../../tools/inference/unigram.ts';
import { REAL_CACHE } from '../../support/open-encoders.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';
import { REAL_PAIRS } from './pairs.ts';

async function openBoth(tokenizer: string) {
  const graph = temporaryFolder();
  const library = await loadTokenizer({ tokenizer, graph });
  splitTokenizer(tokenizer, graph);
  expect(loadSplitTokenizer(graph)).toBeDefined();
  return { library, split: await loadTokenizer({ tokenizer, graph }) };
}

test("the default model's split tokenizer gives the library's tokens and offsets", async () => {
  const { library, split } = await openBoth(join(entryFolder(REAL_CACHE, DEFAULT_MODEL), 'tokenizer.json'));
  const part = fc.oneof(
    fc.lorem(),
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(' ', '\n', '1,000', 'ﬁ½', '[SEP]'),
  );
  const text = fc.array(part).map((parts) => parts.join(''));
  const inputs = fc.sample(fc.oneof(text, fc.record({ premise: text, hypothesis: text })), { seed: 1, numRuns: 300 });
  for (const input of [...REAL_PAIRS, ...inputs]) expect(await split(input)).toEqual(await library(input));

  // Its normaliser makes these brackets plain, which the library then reads as a control token.
  expect((await split('［SEP］')).ids.filter((id) => id === 2)).toHaveLength(1);
});

test('so does one with ties, unknown runs, and a character that is no piece by itself', async () => {
  const vocab = Object.entries({ '<unk>': 0, '▁': -2, a: -2, aa: -3, ab: -3, '▁a': -4, bcb: -1, c: -5 });
  const file = join(temporaryFolder(), 'tokenizer.json');
  const pre_tokenizer = { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always' };
  writeFileSync(file, JSON.stringify({ version: '1.0', pre_tokenizer, model: { type: 'Unigram', unk_id: 0, vocab } }));
  const { library, split } = await openBoth(file);
  for (const text of fc.sample(fc.stringMatching(/^[abcx ]{0,12}$/), { seed: 1, numRuns: 500 })) {
    expect(await split(text)).toEqual(await library(text));
  }
});
