import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { Request } from '../../domain/request.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { entryFolder, isDownloaded } from '../../tools/inference/models/model-entries.ts';
import { modelSettingFor } from '../model-setting.ts';
import type { ResolvedSettings } from '../resolve-settings.ts';

/** Sets the answer's model loading, and returns. It begins no download, as the answer may turn out to need no model. */
export async function preloadModel(settings: ResolvedSettings, encoders: Encoders, answer: Request): Promise<void> {
  encoders.start();
  // By default V8 compiles a pattern twice, first for its interpreter, which costs one short check a fifth of its time.
  setFlagsFromString('--no-regexp-tier-up');
  const { languageOf } = await import('../../tools/text/language-of.ts');
  const model = settings[modelSettingFor([languageOf(answer)])];
  if (!isDownloaded(entryFolder(settings.cache, model))) return;
  const opening = encoders.open(model);
  // What fails here fails again in the check, where it is told.
  opening.then((encoder) => encoder.load()).catch(() => {});
  await opening.catch(() => {});
  // The call must be on its way before this thread is busy.
  await nextTurn();
}
