import { join } from 'node:path';
import { createFactmend } from '../../src/index.ts';
import { openTables } from '../../src/open-tables.ts';
import { createIndex } from '../../tools/fact-checks/matching/create-index.ts';
import type { Entry } from '../../tools/fact-checks/matching/entry.ts';
import { loadWeights } from '../../tools/fact-checks/matching/load-weights.ts';
import { bestMatches, findFor } from '../../tools/fact-checks/matching/match-text.ts';
import { readEntries } from '../../tools/fact-checks/store/read-store.ts';
import { FACT_CHECKS } from '../../tools/fact-checks/store/schema.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { withFolder, writeLines } from '../run/scratch.ts';
import { sample } from '../run/sets.ts';
import { quantile, renderTime, timed } from '../run/timing.ts';
import { loadClefTweets, loadSnopes } from '../sets/fact-checks.ts';
import { withBench } from './open-bench.ts';

const TWEETS = 30;
const GROWTH = 10;

/** Fills a new store with the Snopes fact-checks, or `limit` of them, and matches tweets one at a time. */
export function planSpeed({ data, limit }: EvalFlags): Job {
  const factChecks = sample(loadSnopes(data), limit);
  const [first = '', ...texts] = sample(loadClefTweets(data), TWEETS + 1).map(({ text }) => text);
  async function timeEach(match: (text: string) => Promise<unknown>): Promise<string> {
    const times: number[] = [];
    for (const text of texts) times.push((await timed(() => match(text)))[0]);
    return `median ${renderTime(quantile(times, 0.5))}, 90th percentile ${renderTime(quantile(times, 0.9))}`;
  }

  return ({ settings }) =>
    withFolder(async (home) => {
      const file = join(home, 'snopes.jsonl');
      await writeLines(file, factChecks);
      const factmend = createFactmend({ ...settings, home, googleKey: undefined });
      const store = openTables({ home }, FACT_CHECKS);
      const saved: Record<string, string> = {};
      const warmUp = `${factChecks[0]?.claim} ${first}`;
      try {
        for (const name of [settings.claimEmbedder, settings.ranker, settings.model]) await factmend.models.pull(name);
        saved['adding the words'] = renderTime(
          (await timed(() => factmend.factChecks.add([file], { embed: false })))[0],
        );
        saved.embedding = renderTime((await timed(() => factmend.factChecks.add([file])))[0]);
        saved['first match, which loads the store'] = renderTime(
          (await timed(() => factmend.match({ text: warmUp })))[0],
        );
        saved['a match'] = await timeEach((text) => factmend.match({ text }));

        const entries = (await store.read(readEntries)) ?? [];
        const grown = Array.from({ length: GROWTH }, (_, copy) =>
          copy ? entries.map((_, at) => splice(entries, at, copy)) : entries,
        );
        const [indexing, index] = await timed(() => createIndex(grown.flat()));
        saved[`indexing ${GROWTH} times as many`] = renderTime(indexing);
        saved['a match among those'] = await withBench(settings, async ({ fresh: models, settings }) => {
          const matcher = { index, models, weights: loadWeights(settings) };
          const match = async (text: string) =>
            bestMatches(matcher, await findFor(matcher, { text, language: 'en' }), 5);
          await match(warmUp);
          return timeEach(match);
        });
      } finally {
        await store.close();
        await factmend.close();
      }
      const rows = Object.entries(saved).map(([name, figure]) => `  ${name}: ${figure}\n`);
      return { text: `fact-check-speed, ${factChecks.length} fact-checks:\n${rows.join('')}`, saved };
    });
}

/** Filler with the terms of three fact-checks and a turned vector: as slow to search as a real one, and no one's copy. */
function splice(entries: Entry[], at: number, copy: number): Entry {
  const parts = [0, 1, 2].map((field) => entries[(at + 997 * copy * field) % entries.length] as Entry);
  const { factCheck, embedding } = parts[0] as Entry;
  const vector = embedding?.vector.map((_, axis, all) => all[(axis + copy) % all.length] as number);
  return {
    factCheck,
    terms: parts.map(({ terms }, field) => terms[field] as string),
    embedding: embedding && vector && { ...embedding, vector },
  };
}
