import { resolve } from 'node:path';
import { badInput } from '../../domain/errors.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { isHeadName } from '../../tools/storage/head-store.ts';
import { type Training, type TrainingStage, train as trainOn } from '../training/train.ts';
import { EXIT } from './exit-code.ts';
import { readLabelled } from './read-labelled.ts';
import { renderCounts, renderMetrics } from './render-scores.ts';
import { count, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { optionsFrom } from './with-factmend.ts';

export type TrainFlags = SettingsInput & {
  name?: string;
  out?: string;
  epochs?: number;
  generate?: boolean;
  map?: string[];
  json?: boolean;
};

const STAGES: Record<TrainingStage, string> = {
  read: 'Reading the answers',
  fit: 'Fitting the head',
  before: 'Measuring the shipped head',
  after: 'Measuring the new head',
};

export function showStage(done: number, total: number, stage: TrainingStage): void {
  showStatus(`${STAGES[stage]}${done ? `: ${done}/${total}` : ''}`);
}

export async function train(path: string, flags: TrainFlags): Promise<number> {
  const saveAs = destinationOf(flags);
  const training = await trainOn(await readLabelled(path, flags.map), {
    ...optionsFrom(flags),
    saveAs,
    epochs: flags.epochs,
    generate: flags.generate,
    onStep: showStage,
  }).finally(() => showStatus(''));
  await print(flags.json ? toJson(training, 2) : printable(render(training, saveAs)));
  for (const warning of training.warnings) printMessage(`warning: ${warning}`);
  return EXIT.clean;
}

export function destinationOf({ name, out }: Pick<TrainFlags, 'name' | 'out'>): string {
  if (out) return resolve(out);
  if (name && isHeadName(name)) return name;
  throw badInput('Say where to save the head: --name with letters, digits, "-" and "_", or --out with a file.');
}

function render({ file, model, learnedFrom, before, after }: Training, saveAs: string): string {
  return [
    `Trained on ${count(learnedFrom.answers, 'answer')} (${count(learnedFrom.sentences, 'sentence')}) for ${model}.`,
    `Held out: ${renderCounts(after)}`,
    renderMetrics({ before: before.metrics, after: after.metrics }),
    `Saved ${file}. Use it with --head ${saveAs}\n`,
  ].join('\n');
}
