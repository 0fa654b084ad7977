import { Argument, Command } from 'commander';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import type { HeadName } from '../../tools/judging/shipped-heads.ts';
import { withBench } from '../fact-checks/open-bench.ts';
import { trainShippedMatcher } from '../fact-checks/train-shipped.ts';
import { MANIPULATION_RECIPES } from '../manipulation/train-shipped.ts';
import { ENCODINGS } from '../paths.ts';
import { dataOption } from '../run/program.ts';
import { SIGNAL_RECIPES } from '../signals/train-shipped.ts';
import { storeEncodings } from './encoding-store.ts';
import { HEAD_NAMES, trainShippedHead, WEIGHTS_FOLDER } from './shipped.ts';

const RECIPES = { ...SIGNAL_RECIPES, ...MANIPULATION_RECIPES };

await new Command('npm run train --')
  .description('Train the shipped heads again; docs/models.md describes them.')
  .addArgument(
    new Argument('[head...]', 'which ones')
      .choices([...HEAD_NAMES, 'matcher', ...Object.keys(RECIPES)])
      .default(HEAD_NAMES),
  )
  .addOption(dataOption)
  .option('--without <set...>', 'leave sets out, to measure what they add', [])
  .option('--limit <number>', 'for pictures: learn from a seeded sample of the stories', Number)
  .option('--encodings <folder>', 'keeps about 6 GB a model, so that a second run is quick', ENCODINGS)
  .action(async (names: (HeadName | 'matcher')[], { data, without, encodings, limit }) => {
    const encoders = openEncoders(resolveSettings({}));
    const open = async (model: string) => storeEncodings(await encoders.open(model), encodings);
    for (const name of names) {
      const log = (line: string) => console.error(`${name}: ${line}`);
      const recipe = RECIPES[name];
      const workshop = { data, without, encodings, encoders, limit, log };
      if (name === 'matcher') await withBench({}, (bench) => trainShippedMatcher(data, bench));
      else if (recipe) await recipe(workshop);
      else await trainShippedHead(name, { data, without, out: WEIGHTS_FOLDER, open, log });
    }
  })
  .parseAsync();
