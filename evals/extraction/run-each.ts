import { renderMetrics } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { assembleFactmend } from '../../src/create-factmend.ts';
import type { Factmend } from '../../src/factmend.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { mapFew } from '../../src/run-requests.ts';
import { estimate, type Metrics } from '../../tools/learning/scorers/estimate.ts';
import { ENCODINGS } from '../paths.ts';
import { storeModels } from './stored-models.ts';

/** Runs each item on a library of its own, which with --result-cache keeps what the models say on disk. */
export async function runEach<Item, Result>(
  outer: Factmend,
  items: Item[],
  work: (factmend: Factmend, item: Item) => Promise<Result>,
  home?: string,
) {
  const settings = resolveSettings({ ...outer.settings, ...(home && { home }) });
  const encoders = openEncoders(settings);
  const factmend = assembleFactmend(settings, settings.resultCache ? storeModels(encoders, ENCODINGS) : encoders);
  const started = performance.now();
  try {
    const results = await mapFew(items, (item) => work(factmend, item), {
      onStep: (done, total) => showStatus(`${done}/${total}`),
    });
    return { results, seconds: (performance.now() - started) / 1000 / items.length };
  } finally {
    showStatus('');
    await factmend.close();
  }
}

export function report<Row extends { group: string }>(
  title: string,
  { results, seconds }: { results: Row[]; seconds: number },
  metrics: Metrics<Row>,
) {
  const estimates = estimate(results, metrics);
  return {
    text: `${title}, ${results.length} texts, ${seconds.toFixed(2)} s each\n${renderMetrics({ 'value [95% interval]': estimates })}`,
    saved: { estimates, seconds, results },
  };
}
