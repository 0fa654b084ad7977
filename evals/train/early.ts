import type { Encoder } from '../../domain/encoder.ts';
import { isSettled, judgeFeatures } from '../../tools/judging/create-judge.ts';
import { startFeatures } from '../../tools/judging/features.ts';
import { harmonise } from '../../tools/judging/harmonise.ts';
import type { Head } from '../../tools/judging/head.ts';
import { foldOf } from '../../tools/judging/training/folds.ts';
import { labelSentences } from '../../tools/judging/training/label-sentences.ts';
import { type Example, type TrainingOptions, trainHead } from '../../tools/judging/training/train-head.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import type { TrainingSet } from './recipe.ts';

export type Lesson = Example & Required<Pick<Example, 'teacher'>> & { set: string; fold: number };

interface EarlyRecipe {
  encoder: Encoder;
  teacher: Head;
  sets: TrainingSet[];
  options: TrainingOptions;
  log(line: string): void;
}

/** The share of each set's sentences to learn from. A teacher's probabilities say more than labels, so fewer do. */
const SHARES: Record<string, number> = {
  examples: 0.35,
  ragtruth: 0.79,
  summedits: 0.79,
  vitaminc: 0.2,
  defacto: 0.28,
  foolmetwice: 0.39,
  generated: 0.24,
};

/** Teaches a head that reads only early layers to say what the whole judge will. */
export async function trainEarlyHead({ encoder, teacher, sets, options, log }: EarlyRecipe): Promise<Head> {
  const layers = [...new Set([...options.layers, ...teacher.layers])];
  const lessons: Lesson[] = [];
  for (const { name: set, answers } of sets) {
    log(`Encoding ${set}`);
    for (const answer of answers.filter(foldOf)) {
      const sentences = (await labelSentences(answer)).filter(
        ({ frame }) => Number.parseInt(hashOf(frame.input.statement).slice(0, 8), 16) / 2 ** 32 < (SHARES[set] ?? 1),
      );
      const read = sentences.map(async ({ frame: { input }, outcomes, faultyWords }) => {
        const encoding = await encoder.encode(harmonise(input), layers);
        const statesOf = (head: Pick<Head, 'layers'>) =>
          head.layers.map((layer) => encoding.states[layers.indexOf(layer)] as Float32Array);
        const featuresOf = startFeatures(input);
        const judgement = judgeFeatures(teacher, featuresOf({ ...encoding, states: statesOf(teacher) }));
        const features = featuresOf({ tokens: encoding.tokens, states: statesOf(options) });
        return { set, fold: foldOf(answer), outcomes, faultyWords, features, teacher: judgement };
      });
      lessons.push(...(await Promise.all(read)).filter(({ features }) => features.words.length));
    }
  }
  return distil(lessons, options, log);
}

/** Reports on one fold that a trial head never saw, then learns from all. */
export async function distil(lessons: Lesson[], options: TrainingOptions, log: EarlyRecipe['log']): Promise<Head> {
  const trial = await trainHead(
    lessons.filter(({ fold }) => fold !== 1),
    options,
  );
  for (const set of new Set(lessons.map((lesson) => lesson.set))) {
    const unseen = lessons.filter((lesson) => lesson.fold === 1 && lesson.set === set);
    const settled = unseen.filter(({ features }) => isSettled(judgeFeatures(trial, features)));
    const faults = (some: Lesson[]) =>
      some.filter(({ teacher }) => teacher.refuted + teacher.unsupported > 0.25).length;
    log(`${set}: settles ${settled.length} of ${unseen.length}, and ${faults(settled)} of ${faults(unseen)} faults`);
  }
  return trainHead(lessons, options);
}
