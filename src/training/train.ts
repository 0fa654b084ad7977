import { z } from 'zod';
import { FactmendError, parseInput } from '../../domain/errors.ts';
import type { Labelled, LabelledLine } from '../../domain/labelled.ts';
import { generateForAll } from '../../tools/judging/taxonomy/generate-examples.ts';
import { prepareExamples } from '../../tools/judging/training/prepare-examples.ts';
import { trainHead } from '../../tools/judging/training/train-head.ts';
import { headPath, prepareHeadFile, type TrainedHead } from '../../tools/storage/head-store.ts';
import { assembleFactmend, type CallOptions, type FactmendOptions } from '../create-factmend.ts';
import { type Evaluation, measureAnswers } from '../measure-answers.ts';
import { openEncoders } from '../open-encoders.ts';
import { parseLabelledLines } from '../parse-labelled.ts';
import { resolveSettings } from '../resolve-settings.ts';
import { mapFew } from '../run-requests.ts';
import { chooseModel, holdOut } from './choose-answers.ts';
import { chooseStart, planTraining } from './plan-training.ts';
import { trainingOptionsSchema } from './training-options.ts';
import { warnOfDecline, warnOfSize } from './warnings.ts';

const ownOptionsSchema = trainingOptionsSchema.extend({ generate: z.boolean().optional() });

export type TrainingStage = 'read' | 'fit' | 'before' | 'after';

export type TrainOptions = Omit<FactmendOptions, 'head' | 'evidence'> &
  CallOptions & {
    /** A name or a file, as the `head` setting takes it. An earlier head there is replaced. */
    saveAs: string;
    /** Passes over the data. Default: 4 to 100, the more the smaller it is. */
    epochs?: number | undefined;
    /** Also learn from examples made by rule from the training answers. */
    generate?: boolean | undefined;
    onStep?: (done: number, total: number, stage: TrainingStage) => void;
  };

export interface Training {
  file: string;
  /** The model that the head fits. */
  model: string;
  learnedFrom: { answers: number; sentences: number };
  /** On the held-out answers, with the shipped head. */
  before: Evaluation;
  /** On the same answers, with the head as it was saved. */
  after: Evaluation;
  warnings: string[];
}

/** Fits a head to labelled answers and their sources. It searches nowhere, and writes none of their text to disk. */
export async function train(lines: Iterable<LabelledLine>, options: TrainOptions): Promise<Training> {
  const { saveAs, epochs, generate } = parseInput(ownOptionsSchema, options, 'options');
  const { saveAs: _name, epochs: _epochs, generate: _generate, signal, onStep, onProgress, ...given } = options;
  const settings = resolveSettings(given);
  const during = (stage: TrainingStage) => ({
    signal,
    onStep: (done: number, total: number) => onStep?.(done, total, stage),
  });

  const { setting, chosen, others } = await chooseModel(parseLabelledLines(lines), settings);
  const { training, heldOut } = holdOut(chosen);
  const save = await prepareHeadFile(headPath(settings.home, saveAs));
  const model = settings[setting];
  const encoders = openEncoders(settings, onProgress);

  async function measure(stage: TrainingStage, head?: TrainedHead): Promise<Evaluation> {
    const factmend = assembleFactmend(settings, { ...encoders, close() {} }, head);
    const run = (request: Labelled['request']) => factmend.check({ ...request, evidence: ['sources'] }, { signal });
    return (await measureAnswers(heldOut, { run, ...during(stage) }).finally(factmend.close)).evaluation;
  }

  try {
    const encoder = await encoders.open(model);
    const start = await chooseStart(encoder, model, settings.cache);
    const read = (answer: Labelled) => prepareExamples(answer, encoder, start.layers).catch(skipIfTooLarge);
    const perAnswer = await mapFew(
      training.concat(generate ? await generateForAll(training) : []),
      read,
      during('read'),
    );
    const learned = training.filter((_, at) => perAnswer[at]?.length);
    const examples = perAnswer.flat();
    const unusable = `${training.length - learned.length} of the ${training.length} training answers teach nothing: ${UNUSABLE}`;
    if (!examples.length) throw new FactmendError('invalid-input', unusable);

    onStep?.(0, 1, 'fit');
    const head = await trainHead(examples, planTraining(start, examples.length, epochs));
    const before = await measure('before');
    const saved = await save(head, { encoder: encoder.weights, model, setting });
    const after = await measure('after', saved);
    const warnings = [
      ...(others
        ? [`Answers in languages that ${model} does not judge were left out: ${others}. Train on them apart.`]
        : []),
      ...(learned.length < training.length ? [unusable] : []),
      ...warnOfSize(learned, heldOut),
      ...warnOfDecline(before, after),
    ];
    const learnedFrom = { answers: learned.length, sentences: examples.length };
    return { file: saved.file, model, learnedFrom, before, after, warnings };
  } finally {
    encoders.close();
  }
}

const UNUSABLE =
  'a faulty answer of several sentences needs `faults` to say where, and an answer needs a sentence that the model can read.';

function skipIfTooLarge(error: unknown): [] {
  if (error instanceof FactmendError && error.code === 'too-large') return [];
  throw error;
}
