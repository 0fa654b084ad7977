import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { TaskName } from '../../domain/tasks.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { sumOf } from '../../tools/lists/sums.ts';
import { withFolder, writeLines } from '../run/scratch.ts';
import { sample } from '../run/sets.ts';
import { renderTime, timed } from '../run/timing.ts';
import { loadSnopes } from '../sets/fact-checks.ts';
import { chooseAnswers } from './inputs.ts';
import { INTERFACES } from './interfaces.ts';
import { type BenchFlags, renderSection } from './part.ts';
import { withLibrary } from './product.ts';

const FACT_CHECKS = 1000;

/** Every task through every interface that offers it. All get the same answers, each in a home of its own. */
export async function timeTasks(flags: BenchFlags & { task: TaskName[] }): Promise<string> {
  const sizes = (['small', 'large'] as const).map((size) => chooseAnswers(flags.data, flags.each, size));
  const labels = sizes.map((answers) => {
    const words = sumOf(answers, ({ text }) => text.split(/\s+/).length) / answers.length;
    return `${words.toFixed(0)} words`;
  });

  async function timeTask(task: TaskName, template: string): Promise<string[][]> {
    if (task === 'match') await fillStore(flags.data, template);
    const rows = labels.map((label) => [`\`${task}\``, label]);
    for (const { name, open, offers = () => true } of INTERFACES) {
      showStatus(`${task}: ${name}`);
      if (!offers(task)) {
        for (const row of rows) row.push('');
        continue;
      }
      await withFolder(async (home) => {
        await cp(template, home, { recursive: true });
        await open(task, home, async (run) => {
          for (const [at, answers] of sizes.entries()) {
            rows[at]?.push(renderTime((await timed(() => run(answers)))[0] / answers.length));
          }
        });
      });
    }
    return rows;
  }

  const rows = [['Task', 'Answer', ...INTERFACES.map(({ name }) => name)]];
  for (const task of flags.task) rows.push(...(await withFolder((template) => timeTask(task, template))));
  return renderSection(`Every task through every interface, mean of ${flags.each}`, rows);
}

async function fillStore(data: string, home: string): Promise<void> {
  showStatus(`match: adding ${FACT_CHECKS} fact-checks`);
  const file = join(home, 'snopes.jsonl');
  await writeLines(file, sample(loadSnopes(data), FACT_CHECKS));
  await withLibrary({ home }, (factmend) => factmend.factChecks.add([file]));
}
