import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderMetrics } from '../../src/cli/render-scores.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { fitRisk } from '../../src/training/fit-risk.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { riskHeadSchema } from '../../tools/news-risk/risk-head.ts';
import { pictureHeadSchema } from '../../tools/pictures/picture-head.ts';
import { trainPictureHead } from '../../tools/pictures/train-picture-head.ts';
import { ROOT } from '../paths.ts';
import { loadEnglishNews } from '../sets/news.ts';
import { loadVerite, teaches } from '../sets/pictures.ts';
import { openStoredEmbedder } from './open-stored.ts';
import { seeStored } from './see-stored.ts';

interface Workshop {
  data: string;
  encodings: string;
  encoders: Encoders;
  /** How many of VERITE's stories. */
  limit?: number | undefined;
  log(line: string): void;
}

const save = (file: string, head: object) => writeFile(join(ROOT, 'tools', file), `${JSON.stringify(head)}\n`);

export const SIGNAL_RECIPES: Record<string, (workshop: Workshop) => Promise<void>> = {
  async risk({ data, encodings, encoders, log }) {
    const embedder = await openStoredEmbedder(encoders, resolveSettings({}).embedder, encodings);
    const { head, heldOut } = await fitRisk(loadEnglishNews(data), embedder);
    await save('news-risk/weights/english.json', riskHeadSchema.encode(head));
    log(`\n${renderMetrics({ 'held out': heldOut.metrics })}`);
  },
  async pictures({ data, encodings, encoders, limit, log }) {
    const { seen, origins } = await seeStored(encoders, resolveSettings({}), loadVerite(data, limit), encodings);
    const training = seen.filter(teaches);
    const head = await trainPictureHead(training, { ...origins, languages: ['en'] });
    await save('pictures/weights/english.json', pictureHeadSchema.encode(head));
    log(`${training.length} pairs`);
  },
};
