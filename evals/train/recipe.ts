import type { Encoder } from '../../domain/encoder.ts';
import type { Labelled } from '../../domain/labelled.ts';
import { isDoubtful, logsOf, type Pooling, usable } from '../../tools/judging/aggregate.ts';
import { judgeFeatures } from '../../tools/judging/create-judge.ts';
import { encodeFeatures } from '../../tools/judging/features.ts';
import { reframe } from '../../tools/judging/frame-claim.ts';
import type { Head } from '../../tools/judging/head.ts';
import { calibrate, fitPooling, type PoolingExample } from '../../tools/judging/training/fit-pooling.ts';
import { foldOf } from '../../tools/judging/training/folds.ts';
import { type PreparedExample, prepareExamples } from '../../tools/judging/training/prepare-examples.ts';
import { type TrainingOptions, trainHead } from '../../tools/judging/training/train-head.ts';
import { auc } from '../../tools/learning/scorers/detection.ts';

export interface TrainingSet {
  name: string;
  answers: Labelled[];
  /** Whether its doubtful sentences teach how to pool several readings. */
  pooled?: boolean;
}

export interface Recipe {
  encoder: Encoder;
  sets: TrainingSet[];
  options: TrainingOptions;
  /** The tuning folds that are each left out once, to calibrate on. */
  folds: number[];
  log(line: string): void;
}

type Row = PreparedExample & { set: TrainingSet; fold: number };

const ANSWERS_AT_ONCE = 32;

/** Trains on every tuning fold. Calibration and pooling are fitted to what heads make of folds that they never saw. */
export async function followRecipe(recipe: Recipe): Promise<{ head: Head; pooling: Pooling | undefined }> {
  const { encoder, sets, options, log } = recipe;
  const rows: Row[] = [];
  for (const set of sets) {
    const answers = set.answers.filter(foldOf);
    log(`Encoding ${answers.length} answers of ${set.name}`);
    for (let at = 0; at < answers.length; at += ANSWERS_AT_ONCE) {
      const prepared = answers.slice(at, at + ANSWERS_AT_ONCE).map(async (answer) => {
        const examples = await prepareExamples(answer, encoder, options.layers);
        return examples.map((example) => ({ ...example, set, fold: foldOf(answer) }));
      });
      rows.push(...(await Promise.all(prepared)).flat());
    }
  }

  const unseen: { row: Row; head: Head }[] = [];
  for (const fold of recipe.folds) {
    log(`Training without fold ${fold}`);
    const head = await trainHead(
      rows.filter((row) => row.fold !== fold),
      options,
    );
    for (const row of rows) if (row.fold === fold) unseen.push({ row, head });
  }
  const judged = unseen.map(({ row, head }) => ({ row, head, judgement: judgeFeatures(head, row.features) }));
  for (const set of sets) {
    const risks = judged.flatMap(({ row, judgement: { refuted, unsupported } }) => {
      const faulty = row.outcomes.includes('refuted') || row.outcomes.includes('unsupported');
      return row.set === set ? [{ faulty, risk: refuted + unsupported }] : [];
    });
    log(`Cross-validated sentence AUC on ${set.name}: ${auc(risks)?.toFixed(3)}`);
  }
  const calibration = fitPooling(judged.map(({ row, judgement }) => ({ ...row, readings: [logsOf(judgement)] })));

  const doubtful: PoolingExample[] = [];
  const toPool = judged.filter(({ row }) => row.set.pooled);
  for (let at = 0; at < toPool.length; at += 8 * ANSWERS_AT_ONCE) {
    const read = toPool.slice(at, at + 8 * ANSWERS_AT_ONCE).map(async ({ row, head: raw }) => {
      const head = calibrate(raw, calibration);
      const first = judgeFeatures(head, row.features);
      if (!isDoubtful(first)) return [];
      const others = await Promise.all(
        reframe(row.frame).map(({ input }) => encodeFeatures(input, encoder, head.layers)),
      );
      const readings = usable([first, ...others.map((features) => judgeFeatures(head, features))]).map(logsOf);
      return [{ readings, outcomes: row.outcomes }];
    });
    doubtful.push(...(await Promise.all(read)).flat());
  }

  log(`Training on all ${rows.length} sentences`);
  const head = calibrate(await trainHead(rows, options), calibration);
  return { head, pooling: doubtful.length ? fitPooling(doubtful) : undefined };
}
