import { badInput, parseInput } from '../../domain/errors.ts';
import { newsExampleSchema } from '../../domain/news-risk.ts';
import { pictureExampleSchema } from '../../domain/pictures.ts';
import type { SignalTraining } from '../training/signal-training.ts';
import { trainPictures } from '../training/train-pictures.ts';
import { trainRisk } from '../training/train-risk.ts';
import type { SignalName } from './commands/train-signals.ts';
import { EXIT } from './exit-code.ts';
import { readRows } from './read-labelled.ts';
import { renderClasses, renderMetrics } from './render-scores.ts';
import { count, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { destinationOf, type TrainFlags } from './train.ts';
import { optionsFrom } from './with-factmend.ts';

const SIGNALS = {
  risk: { schema: newsExampleSchema, train: trainRisk, flag: '--risk-head' },
  pictures: { schema: pictureExampleSchema, train: trainPictures, flag: '--picture-head' },
};

const STAGES = { read: 'Reading the examples', fit: 'Fitting the head' };
const FEWEST_TO_TRUST = 50;

export async function trainSignal(name: SignalName, path: string, flags: TrainFlags & { labels?: string[] }) {
  const { schema, train, flag } = SIGNALS[name];
  if (flags.generate) throw badInput('--generate is for training the judge. Leave it out.');
  const saveAs = destinationOf(flags);
  const labels = parseLabels(flags.labels ?? [], schema.shape.label.options);
  const examples = await readRows(path, flags.map ?? [], Object.keys(schema.shape), (line) => {
    const label = String(line.label).trim().toLowerCase();
    return parseInput(schema, { ...line, label: labels.get(label) ?? label }, 'example');
  });
  const training = await train(examples as never[], {
    ...optionsFrom(flags),
    saveAs,
    epochs: flags.epochs,
    onStep: (done, total, stage) => showStatus(`${STAGES[stage]}: ${done}/${total}`),
  }).finally(() => showStatus(''));

  await print(flags.json ? toJson(training, 2) : printable(render(training, `${flag} ${saveAs}`)));
  const { learnedFrom, heldOut } = training;
  if (heldOut.groups < FEWEST_TO_TRUST) {
    printMessage(
      `warning: ${count(learnedFrom, 'example')} teach little, and ${count(heldOut.groups, 'group')} held out measure little. Add more.`,
    );
  }
  return EXIT.clean;
}

/** Sets disagree on whether 1 is the fault, so a number never has a meaning of its own. */
function parseLabels(pairs: string[], known: string[]): Map<string, string> {
  return new Map(
    pairs.map((pair) => {
      const [, value = '', label = ''] = /^(.+?) *= *([^=]+)$/.exec(pair.toLowerCase()) ?? [];
      if (known.includes(label)) return [value, label];
      throw badInput(`Invalid --labels "${pair}": write VALUE=LABEL, where LABEL is one of ${known.join(', ')}.`);
    }),
  );
}

function render({ file, learnedFrom, languages, heldOut }: SignalTraining, usage: string): string {
  return [
    `Trained on ${count(learnedFrom, 'example')} in ${languages.join(', ')}, and held out ${heldOut.records}.\n`,
    renderMetrics({ 'held out [95% interval]': heldOut.metrics }) + renderClasses(heldOut),
    `Saved ${file}. Use it with ${usage}\n`,
  ].join('\n');
}
