import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { extractionHeadSchema } from '../../tools/extraction/local/head.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { ENCODINGS, ROOT } from '../paths.ts';
import { dataOption } from '../run/program.ts';
import { storeModels } from './stored-models.ts';
import { trainExtractor } from './train-extractor.ts';

await new Command('npx tsx evals/extraction/main.ts')
  .description("Train extraction's weights again; docs/extract.md describes them.")
  .addOption(dataOption)
  .action(async ({ data }) => {
    const settings = resolveSettings({});
    const encoders = storeModels(openEncoders(settings), ENCODINGS);
    const encoder = await encoders.open(settings.multilingualModel);
    const embedder = await encoders.open(settings.embedder, 'embedding');
    const weights = await trainExtractor(data, { encoder, embed: embedder.embed }, console.error);
    const file = extractionHeadSchema.encode({
      format: 1,
      encoder: encoder.weights,
      embedder: embedder.weights,
      hash: '',
      weights,
    });
    await writeFile(
      join(ROOT, 'tools/extraction/weights/extraction.json'),
      JSON.stringify({ ...file, hash: hashOf(file) }),
    );
    encoders.close();
  })
  .parseAsync();
