import { showStatus } from '../../src/cli/terminal.ts';
import { withFolder } from '../run/scratch.ts';
import { quantile, renderTime, timed } from '../run/timing.ts';
import { SHORT_ANSWER } from './inputs.ts';
import { toArguments } from './interfaces.ts';
import { type Part, renderSection } from './part.ts';
import { runCli } from './product.ts';

const COMMANDS: Record<string, (home: string) => Promise<string[]>> = {
  '`check` of two sentences, one of them wrong': (home) => toArguments('check', SHORT_ANSWER, home),
  '`repair` of the same': (home) => toArguments('repair', SHORT_ANSWER, home),
  '`--help`': async () => ['--help'],
};

/** From the start of the process to its end, each time in a new home. */
export const timeStart: Part = async ({ runs }) => {
  showStatus("The CLI's start");
  await withFolder((home) => runCli(home, ['models', 'pull']));
  const rows = [['Command', 'Median', 'Slowest']];
  for (const [name, prepare] of Object.entries(COMMANDS)) {
    const times: number[] = [];
    while (times.length < runs) {
      await withFolder(async (home) => {
        const args = await prepare(home);
        times.push((await timed(() => runCli(home, args)))[0]);
      });
    }
    rows.push([name, ...[0.5, 1].map((share) => renderTime(quantile(times, share)))]);
  }
  return renderSection(`The CLI from start to result, ${runs} runs`, rows);
};
