import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_MODEL, DEFAULT_MULTILINGUAL_MODEL } from '../../domain/settings.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../../tools/inference/models/layout.ts';
import { type EncodeSentence, encodeWith } from '../../tools/manipulation/encode-prose.ts';
import { packHead } from '../../tools/manipulation/head.ts';
import { FROM_SCRATCH, shapeFor } from '../../tools/manipulation/training/recipes.ts';
import { type Lesson, prepareLesson, trainHead } from '../../tools/manipulation/training/train-head.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { ROOT } from '../paths.ts';
import { stored } from '../train/encoding-store.ts';
import { MANIPULATION_SETS } from './sets.ts';

const WEIGHTS = join(ROOT, 'tools/manipulation/weights');

export const MANIPULATION_RECIPES: Record<string, (workshop: Workshop) => Promise<void>> = {
  'manipulation-en': (workshop) => trainShipped('en', workshop),
  'manipulation-ru': (workshop) => trainShipped('ru', workshop),
};

interface Workshop {
  data: string;
  without: string[];
  /** The folder that keeps the sentences' states. */
  encodings: string;
  encoders: Encoders;
  log(line: string): void;
}

async function trainShipped(language: string, { data, without, encodings, encoders, log }: Workshop) {
  const { weights, readLayers } = await encoders.open(language === 'en' ? DEFAULT_MODEL : DEFAULT_MULTILINGUAL_MODEL);
  const encode: EncodeSentence = (sentence, layers) =>
    stored(encodings, [weights, GRAPH_VERSION, layers, sentence.text], () => encodeWith(readLayers)(sentence, layers));
  const shape = shapeFor(language, weights);

  const lessons: Lesson[] = [];
  for (const [setName, set] of Object.entries(MANIPULATION_SETS)) {
    if (set.language !== language || without.includes(setName)) continue;
    log(`Encoding ${setName}`);
    for (const text of set.load(data, 'tuning')) lessons.push(await prepareLesson(text, shape, encode, set.weight));
  }
  log(`Training on ${lessons.length} texts`);
  const file = packHead(await trainHead(lessons, shape, FROM_SCRATCH));

  await writeFile(join(WEIGHTS, `${language}.json`), `${JSON.stringify(file)}\n`);
  const index = JSON.parse(await readFile(join(WEIGHTS, 'index.json'), 'utf8'));
  index[language] = { encoder: weights, hash: hashOf(file).slice(0, 16) };
  await writeFile(join(WEIGHTS, 'index.json'), `${JSON.stringify(index, null, 2)}\n`);
}
