import { renderMetrics } from '../../src/cli/render-scores.ts';
import { count, showStatus } from '../../src/cli/terminal.ts';
import { measureManipulation, type ScreenMarked } from '../../src/measure-manipulation.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { sample } from '../run/sets.ts';
import type { ManipulationSet } from './sets.ts';

export function planManipulation(name: string, set: ManipulationSet, { data, split, limit }: EvalFlags): Job {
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
