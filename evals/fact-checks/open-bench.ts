import pLimit from 'p-limit';
import type { FactCheck } from '../../domain/fact-check.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { openMatchModels } from '../../src/open-match-models.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { createIndex } from '../../tools/fact-checks/matching/create-index.ts';
import { embedFactCheck, toEntry } from '../../tools/fact-checks/matching/entry.ts';
import { isIn, type Split } from '../run/sets.ts';
import { rememberModels } from './remember-models.ts';

export type Bench = ReturnType<typeof openBench>;

/** Texts are split by their fact-check. */
export const inSplit = (split: Split, id: string | undefined) =>
  isIn(split, { group: id ?? '', request: { text: '' } });

/** The real models, remembered between runs, and a way to index fact-checks with them. */
export async function withBench<Result>(given: SettingsInput, work: (bench: Bench) => Promise<Result>) {
  const bench = openBench(given);
  try {
    return await work(bench);
  } finally {
    bench.close();
  }
}

function openBench(given: SettingsInput) {
  const settings = resolveSettings(given);
  const encoders = openEncoders(settings);
  const fresh = openMatchModels(settings, encoders);
  const { models, save } = rememberModels(fresh, [
    settings.ranker,
    settings.model,
    settings.multilingualModel,
    settings.precision,
  ]);
  const embedded = async (factCheck: FactCheck) => ({
    ...toEntry(factCheck),
    embedding: await embedFactCheck(factCheck, await models.embedderFor(factCheck.language)),
  });
  return {
    settings,
    models,
    /** The same models, with nothing remembered. */
    fresh,
    indexOf: async (factChecks: FactCheck[]) => createIndex(await pLimit(512).map(factChecks, embedded)),
    close() {
      save();
      encoders.close();
    },
  };
}

/** For each figure, what every case scored. */
export type Figures = Record<string, number[]>;

export function renderFigures(title: string, figures: Figures, misses: string[] = []) {
  const rows = Object.entries(figures).map(([name, values]) => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const error = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0)) / values.length;
    return `  ${name.padEnd(52)} ${mean.toFixed(3)} ± ${error.toFixed(3)} of ${values.length}\n`;
  });
  return { text: `${title}:\n${rows.join('')}${misses.join('')}`, saved: figures };
}
