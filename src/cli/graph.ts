import type { GraphFile, GraphOptions } from '../../domain/graph.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { EXIT } from './exit-code.ts';
import { count, print, printable, printMessage, toJson } from './terminal.ts';
import { withFactmend } from './with-factmend.ts';

type Flags = SettingsInput & { json?: boolean };

const NOTHING_FUNCTIONAL =
  'note: no property in the graph is functional, so another value is only unsupported. ' +
  'Declare owl:FunctionalProperty, or name those with one value in --functional.';

export async function addToGraph(paths: string[], flags: Flags & GraphOptions): Promise<number> {
  const [added, all] = await withFactmend(flags, async ({ graph }) => [
    await graph.add(paths, { functional: flags.functional }),
    await graph.list(),
  ]);
  await print(flags.json ? toJson(added, 2) : printable(added.map((file) => `Added ${describe(file)}`).join('')));
  if (all.some(({ facts }) => facts) && !all.some(({ functional }) => functional.length))
    printMessage(NOTHING_FUNCTIONAL);
  return EXIT.clean;
}

export async function listGraph(flags: Flags): Promise<number> {
  const files = await withFactmend(flags, ({ graph }) => graph.list());
  if (flags.json) await print(toJson(files, 2));
  else if (files.length) await print(printable(files.map(describe).join('')));
  else printMessage('The graph is empty. `factmend graph add FILE` fills it.');
  return EXIT.clean;
}

export async function removeFromGraph(paths: string[], flags: Flags): Promise<number> {
  await withFactmend(flags, ({ graph }) => graph.remove(paths));
  await print(flags.json ? toJson({ removed: paths.length }, 2) : `Removed ${count(paths.length, 'file')}.\n`);
  return EXIT.clean;
}

function describe({ path, classes, entities, facts, functional }: GraphFile): string {
  const size = `${count(facts, 'fact')} on ${count(entities, 'thing')}, ${classes} ${classes === 1 ? 'class' : 'classes'}`;
  return `${path}\n  ${size}; functional: ${functional.join(', ') || 'none'}\n`;
}
