import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderMetrics } from '../../src/cli/render-scores.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { fitRisk } from '../../src/training/fit-risk.ts';
import type { Encoders } from '../../tools/inference/encoders.ts';
import { riskHeadSchema } from '../../tools/news-risk/risk-head.ts';
import { loadEnglishNews } from '../sets/news.ts';
import { openStoredEmbedder } from './open-stored.ts';

interface Workshop {
  data: string;
  encodings: string;
  encoders: Encoders;
  log(line: string): void;
}

const save = (file: string, head: object) =>
  writeFile(join(import.meta.dirname, '../../tools', file), `${JSON.stringify(head)}\n`);

export const SIGNAL_RECIPES: Record<string, (workshop: Workshop) => Promise<void>> = {
  async risk({ data, encodings, encoders, log }) {
    const embedder = await openStoredEmbedder(encoders, resolveSettings({}).embedder, encodings);
    const { head, heldOut } = await fitRisk(loadEnglishNews(data), embedder);
    await save('news-risk/weights/english.json', riskHeadSchema.encode(head));
    log(`\n${renderMetrics({ 'held out': heldOut.metrics })}`);
  },
};
