import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Encoder } from '../../domain/encoder.ts';
import { DEFAULT_MODEL, DEFAULT_MULTILINGUAL_MODEL } from '../../domain/settings.ts';
import { packHead } from '../../tools/judging/head-file.ts';
import type { HeadName } from '../../tools/judging/shipped-heads.ts';
import { generateForAll } from '../../tools/judging/taxonomy/generate-examples.ts';
import { foldOf } from '../../tools/judging/training/folds.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { ROOT } from '../paths.ts';
import { loadExamples } from '../sets/examples.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import { loadDefacto, loadSummedits } from '../sets/summaries.ts';
import { loadVitaminc } from '../sets/vitaminc.ts';
import { loadFoolMeTwice } from '../sets/wikipedia-claims.ts';
import { trainFluencyHead } from './fluency.ts';
import { followRecipe, type TrainingSet } from './recipe.ts';

export const WEIGHTS_FOLDER = join(ROOT, 'tools/judging/weights');

export const COMMON = { hidden: 64, epochs: 5, rate: 2e-3, weightDecay: 0.1, dropout: 0.5, wordWeight: 0.15, seed: 1 };
export const LAYERS = [8, 11];

const HEADS = {
  english: { model: DEFAULT_MODEL, layers: LAYERS, folds: [1, 2, 3], omit: [] },
  multilingual: { model: DEFAULT_MULTILINGUAL_MODEL, layers: LAYERS, folds: [1], omit: ['generated', 'defacto'] },
  portable: { model: DEFAULT_MODEL, layers: [], folds: [1], omit: [] },
};
const FLUENCY_HEADS = { 'english-fluency': DEFAULT_MODEL, 'multilingual-fluency': DEFAULT_MULTILINGUAL_MODEL };
/** Grammar shows in earlier layers than truth does. */
const FLUENCY = { ...COMMON, layers: [6, 8], hidden: 32, dropout: 0.2, wordWeight: 0.5 };

export const HEAD_NAMES = Object.keys({ ...HEADS, ...FLUENCY_HEADS } satisfies Record<HeadName, unknown>) as HeadName[];

export interface Workshop {
  data: string;
  /** Where the weights are written. */
  out: string;
  /** Sets to leave out, to measure what they add. */
  without: string[];
  open(model: string): Promise<Encoder>;
  log(line: string): void;
}

export async function trainShippedHead(name: HeadName, workshop: Workshop): Promise<void> {
  const isFluency = name === 'english-fluency' || name === 'multilingual-fluency';
  const { head, pooling, encoder } = await (isFluency ? trainFluency(name, workshop) : trainVerdicts(name, workshop));
  const file = packHead(head);
  const write = (base: string, value: unknown, indent = 2) =>
    writeFile(join(workshop.out, `${base}.json`), `${JSON.stringify(value, null, indent)}\n`);
  await write(name, file, 0);
  if (pooling) await write('pooling', pooling);
  const index = JSON.parse(await readFile(join(workshop.out, 'index.json'), 'utf8').catch(() => '{}'));
  const entry = { encoder: head.layers.length ? encoder.weights : null, hash: hashOf([file, pooling]).slice(0, 16) };
  await write('index', { ...index, [name]: entry });
}

async function trainFluency(name: keyof typeof FLUENCY_HEADS, { data, open, log }: Workshop) {
  const encoder = await open(FLUENCY_HEADS[name]);
  const isEnglish = name === 'english-fluency';
  const examples = loadExamples().filter(({ request }) => (request.language === 'en') === isEnglish);
  const answers = isEnglish ? [...examples, ...loadRagtruth(data), ...loadDefacto(data)] : examples;
  return { encoder, head: await trainFluencyHead({ encoder, answers, options: FLUENCY, log }), pooling: undefined };
}

async function trainVerdicts(name: keyof typeof HEADS, { data, without, open, log }: Workshop) {
  const { model, layers, folds, omit } = HEADS[name];
  const skipped: string[] = [...omit, ...without];
  const ragtruth = loadRagtruth(data);
  const examples = loadExamples().filter(({ request }) => name === 'multilingual' || request.language === 'en');
  const all: TrainingSet[] = [
    { name: 'examples', answers: examples, pooled: true },
    { name: 'ragtruth', answers: ragtruth, pooled: true },
    { name: 'summedits', answers: loadSummedits(data), pooled: true },
    // Every other case, so that one set of short claims does not outweigh the rest.
    { name: 'vitaminc', answers: loadVitaminc(data).filter((_, at) => (at >> 2) % 2 === 0) },
    { name: 'defacto', answers: loadDefacto(data) },
    { name: 'foolmetwice', answers: loadFoolMeTwice(data) },
    { name: 'generated', answers: skipped.includes('generated') ? [] : await generateForAll(ragtruth.filter(foldOf)) },
  ];
  // One pooling serves all heads, and is fitted with the English one.
  const sets = all.flatMap((set) =>
    skipped.includes(set.name) ? [] : { ...set, pooled: set.pooled && name === 'english' },
  );

  const encoder = await open(model);
  return { encoder, ...(await followRecipe({ encoder, sets, options: { ...COMMON, layers }, folds, log })) };
}
