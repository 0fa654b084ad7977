import { badInput } from '../../domain/errors.ts';
import { type MarkedLine, markedLineSchema } from '../../domain/marked.ts';
import { parseMarked } from '../parse-marked.ts';
import { type ManipulationTraining, trainManipulation as trainOn } from '../training/train-manipulation.ts';
import { EXIT } from './exit-code.ts';
import { readRows } from './read-labelled.ts';
import { renderMetrics } from './render-scores.ts';
import { count, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { destinationOf, showStage, type TrainFlags } from './train.ts';
import { optionsFrom } from './with-factmend.ts';

export async function trainManipulation(path: string, flags: TrainFlags): Promise<number> {
  if (flags.generate) throw badInput('--generate makes examples for the judge only. Leave it out.');
  const saveAs = destinationOf(flags);
  const lines = await readRows(path, flags.map ?? [], Object.keys(markedLineSchema.shape), (line) => {
    parseMarked(line, 'text');
    return line as MarkedLine;
  });
  const options = { ...optionsFrom(flags), saveAs, epochs: flags.epochs, onStep: showStage };
  const training = await trainOn(lines, options).finally(() => showStatus(''));
  await print(flags.json ? toJson(training, 2) : printable(render(training, saveAs)));
  for (const warning of training.warnings) printMessage(`warning: ${warning}`);
  return EXIT.clean;
}

function render({ file, language, model, learnedFrom, before, after }: ManipulationTraining, saveAs: string): string {
  return [
    `Trained on ${count(learnedFrom.texts, 'text')} (${count(learnedFrom.spans, 'span')}) in "${language}", for ${model}.`,
    `Held out: ${count(after.texts, 'text')} (${count(after.spans, 'span')})\n`,
    renderMetrics({ ...(before && { before: before.metrics }), after: after.metrics }),
    `Saved ${file}. Use it with --manipulation-head ${saveAs}\n`,
  ].join('\n');
}
