import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { preloadModel } from '../../../src/cli/preload-model.ts';
import { entryFolder } from '../../../tools/inference/models/model-entries.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';

test('a model is loaded ahead only once its download is whole', async () => {
  const settings: any = { cache: temporaryFolder(), model: 'acme/tiny' };
  const encoders: any = { start() {}, open: vi.fn(async () => ({ load() {} })) };
  const entry = entryFolder(settings.cache, settings.model);
  mkdirSync(entry, { recursive: true });
  for (const file of ['model.safetensors.part', 'manifest.json']) {
    expect(encoders.open).not.toHaveBeenCalled();
    writeFileSync(join(entry, file), '');
    await preloadModel(settings, encoders, { text: 'Hello!', language: 'en' });
  }
  expect(encoders.open).toHaveBeenCalledWith('acme/tiny');
});
