import type { Request } from '../../domain/request.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import type { Factmend } from '../../src/index.ts';
import type { RunOptions } from '../../src/run-requests.ts';
import { languageOf } from '../../tools/text/language-of.ts';

/** Loads the models that the records need, so that the timing leaves loading out. */
export async function warmUp(
  factmend: Factmend,
  records: { request: Request }[],
  { name, task }: { name: string; task: 'check' | 'repair' },
): Promise<RunOptions> {
  const { model, multilingualModel, ranker } = factmend.settings;
  const needed = new Set(records.map(({ request }) => (languageOf(request) === 'en' ? model : multilingualModel)));
  if (records.some(({ request }) => !request.sources)) needed.add(ranker);
  for (const one of needed) await factmend.models.pull(one);
  return { run: factmend[task], onStep: (done, total) => showStatus(`${name}: ${done}/${total}`) };
}
