import type { z } from 'zod';
import { parseInput } from '../../domain/errors.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import type { Scores } from '../../tools/learning/scorers/scores.ts';
import { type HeadKind, prepareToSave } from '../../tools/storage/signal-heads.ts';
import type { FactmendOptions } from '../create-factmend.ts';
import { openEncoders } from '../open-encoders.ts';
import { type ResolvedSettings, resolveSettings } from '../resolve-settings.ts';
import { trainingOptionsSchema } from './training-options.ts';

export interface SignalProgress {
  signal?: AbortSignal | undefined;
  onStep?: ((done: number, total: number, stage: 'read' | 'fit') => void) | undefined;
}

export type SignalTrainOptions = FactmendOptions &
  SignalProgress & {
    /** A name or a file, as the head's setting takes it. An earlier head of its kind there is replaced. */
    saveAs: string;
    /** Passes over the data. */
    epochs?: number | undefined;
  };

export interface SignalTraining {
  file: string;
  /** How many examples. */
  learnedFrom: number;
  /** The languages that the head will judge. */
  languages: string[];
  heldOut: Scores & { records: number };
}

interface Trainer<Example, Head> {
  kind: HeadKind<Head>;
  example: z.ZodType<Example>;
  learn(
    examples: Example[],
    tools: { settings: ResolvedSettings; encoders: Encoders; epochs: number | undefined } & SignalProgress,
  ): Promise<{ head: Head } & Pick<SignalTraining, 'learnedFrom' | 'heldOut'>>;
}

/** Validates everything before a model is loaded. None of the examples' text is written to disk. */
export async function trainSignal<Example, Head extends { languages: string[] }>(
  { kind, example, learn }: Trainer<Example, Head>,
  given: Iterable<unknown>,
  { signal, onStep, onProgress, saveAs: name, epochs: passes, ...options }: SignalTrainOptions,
): Promise<SignalTraining> {
  const { saveAs, epochs } = parseInput(trainingOptionsSchema, { saveAs: name, epochs: passes }, 'options');
  const settings = resolveSettings(options);
  const examples = Array.from(given, (one, at) => parseInput(example, one, `example ${at + 1}`));
  const { file, save } = await prepareToSave(kind, settings.home, saveAs);
  const encoders = openEncoders(settings, onProgress);
  try {
    const { head, ...result } = await learn(examples, { settings, encoders, epochs, signal, onStep });
    await save(head);
    return { file, languages: head.languages, ...result };
  } finally {
    encoders.close();
  }
}
