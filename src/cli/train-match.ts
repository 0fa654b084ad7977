import { parseInput } from '../../domain/errors.ts';
import { matchPairSchema } from '../../domain/match.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { type TrainMatcherOptions, trainMatcher } from '../training/train-matcher.ts';
import { EXIT } from './exit-code.ts';
import { readRows } from './read-labelled.ts';
import { count, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { destinationOf } from './train.ts';
import { optionsFrom } from './with-factmend.ts';

type Flags = SettingsInput &
  NonNullable<TrainMatcherOptions['method']> & { name?: string; out?: string; map?: string[]; json?: boolean };

export async function trainMatch(path: string, flags: Flags): Promise<number> {
  const saveAs = destinationOf(flags);
  const fields = ['id', ...Object.keys(matchPairSchema.shape)];
  const given = await readRows(path, flags.map ?? [], fields, (row) => parseInput(matchPairSchema, row, 'pair'));
  const { adapter, batching, normalise, contrastive, selfAdaptive, epochs, overlap } = flags;
  const method = { adapter, batching, normalise, contrastive, selfAdaptive, epochs, overlap };
  showStatus('Training');
  const training = await trainMatcher(given, { ...optionsFrom(flags), saveAs, method }).finally(() => showStatus(''));
  const { file, pairs, hasAdapter, before, after } = training;
  const dropped = pairs.dropped ? `; ${pairs.dropped} noisy ones shared too few words` : '';
  const lines = [
    `Trained on ${count(pairs.learned, 'pair')}, ${hasAdapter ? 'with an' : 'with no'} adapter${dropped}.`,
    `MAP@5 on ${pairs.heldOut} held out: ${before.toFixed(3)} before, ${after.toFixed(3)} after.`,
    `Saved ${file}. Use it with --matcher ${saveAs}\n`,
  ];
  await print(flags.json ? toJson(training, 2) : printable(lines.join('\n')));
  if (after < before)
    printMessage('warning: The shipped weights did better on the held-out pairs. Add more, or keep those.');
  return EXIT.clean;
}
