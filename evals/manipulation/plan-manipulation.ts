import { renderMetrics, renderTable } from '../../src/cli/render-scores.ts';
import { count, showStatus } from '../../src/cli/terminal.ts';
import { createFactmend, type Factmend } from '../../src/index.ts';
import { measureManipulation, type ScreenMarked } from '../../src/measure-manipulation.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { isIn, sample } from '../run/sets.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import { MANIPULATION_SETS, type ManipulationSet } from './sets.ts';

const TIMED_ANSWERS = 30;

export const MANIPULATION_JOBS = [...Object.keys(MANIPULATION_SETS), 'manipulation-time'];

export function planManipulation(name: string, flags: EvalFlags): Job {
  const set = MANIPULATION_SETS[name];
  return set ? planSet(name, set, flags) : planTime(flags);
}

function planSet(name: string, set: ManipulationSet, { data, split, limit }: EvalFlags): Job {
  const texts = sample(set.load(data, split), limit);
  return async (factmend) => {
    const screen: ScreenMarked = async ({ text, language }, spans) => {
      const { manipulation } = await factmend.screen({ text, language, spans });
      return manipulation?.map(({ span: { start, end }, ...rest }) => ({ start, end, ...rest })) ?? null;
    };
    const onStep = (done: number, total: number) => showStatus(`${name}: ${done}/${total}`);
    const saved = await measureManipulation(texts, screen, { onStep });
    const title = `${name}, ${split}: ${count(saved.texts, 'text')}, ${count(saved.spans, 'span')}`;
    return { text: `${title}\n\n${renderMetrics({ 'value [95% interval]': saved.metrics })}`, saved };
  };
}

/** Checks each RAGTruth answer with and without manipulation in turn, so that a change in load falls on both. */
function planTime({ data, limit = TIMED_ANSWERS }: EvalFlags): Job {
  const [warmUp, ...answers] = sample(
    loadRagtruth(data).filter((answer) => isIn('held-out', answer)),
    limit + 1,
  );
  return async ({ settings }) => {
    const runs = [false, true].map((manipulation) => ({
      factmend: createFactmend({ ...settings, manipulation }),
      seconds: 0,
    }));
    async function time(factmend: Factmend, answer = warmUp): Promise<number> {
      const started = performance.now();
      if (answer) await factmend.check(answer.request);
      return (performance.now() - started) / 1000;
    }
    try {
      for (const { factmend } of runs) await time(factmend);
      for (const answer of answers)
        for (const run of runs) run.seconds += (await time(run.factmend, answer)) / answers.length;
    } finally {
      for (const { factmend } of runs) await factmend.close();
    }
    const [without = 0, screened = 0] = runs.map(({ seconds }) => seconds);
    const table = renderTable([
      ['seconds without', 'seconds with', 'added'],
      [without.toFixed(3), screened.toFixed(3), `${(100 * (screened / without - 1)).toFixed(0)}%`],
    ]);
    return {
      text: `manipulation-time: ${answers.length} RAGTruth answers, one at a time\n\n${table}`,
      saved: { without, screened },
    };
  };
}
