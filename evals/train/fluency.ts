import type { Encoder } from '../../domain/encoder.ts';
import type { Labelled } from '../../domain/labelled.ts';
import { judgeFeatures } from '../../tools/judging/create-judge.ts';
import { encodeFeatures } from '../../tools/judging/features.ts';
import type { Head } from '../../tools/judging/head.ts';
import { alone } from '../../tools/judging/proofread.ts';
import { foldOf } from '../../tools/judging/training/folds.ts';
import { type Example, type TrainingOptions, trainHead } from '../../tools/judging/training/train-head.ts';
import { createRandom, shuffled } from '../../tools/learning/random.ts';
import { auc } from '../../tools/learning/scorers/detection.ts';
import { applyEdits } from '../../tools/text/edits.ts';
import { languageOf } from '../../tools/text/language-of.ts';
import { readBlock, startReading } from '../../tools/text/read-block.ts';
import { splitBlocks } from '../../tools/text/split-blocks.ts';
import { createGarbler } from './garble.ts';

interface Recipe {
  encoder: Encoder;
  answers: Labelled[];
  options: TrainingOptions;
  log(line: string): void;
}

const MOST_SENTENCES = 9000;
const LONGEST = 300;
const AT_ONCE = 256;
/** One sentence in this many is kept from training, to measure on. */
const MEASURED = 20;

/** Trains a head to tell the tuning folds' sentences from garbled copies, and to find the words at the seam. */
export async function trainFluencyHead({ encoder, answers, options, log }: Recipe): Promise<Head> {
  const random = createRandom(options.seed);
  const languages = new Map(answers.filter(foldOf).flatMap(statementsOf));
  const sentences = shuffled([...languages], random).slice(0, MOST_SENTENCES);
  const garblers = new Map(
    Array.from(new Set(languages.values()), (language) => {
      const corpus = sentences.flatMap(([text, own]) => (own === language ? text : []));
      return [language, createGarbler(corpus, language, random)];
    }),
  );
  const planned = sentences.flatMap(([text, language], at) => {
    const slip = garblers.get(language)?.(text);
    const isMeasured = at % MEASURED === 0;
    return slip ? [undefined, slip].map((edit) => ({ text, language, edit, isMeasured })) : [];
  });

  log(`Encoding ${planned.length} sentences`);
  const rows: (Example & { isMeasured: boolean })[] = [];
  for (let at = 0; at < planned.length; at += AT_ONCE) {
    const encoded = planned.slice(at, at + AT_ONCE).map(async ({ text, language, edit, isMeasured }) => {
      const input = alone(applyEdits(text, edit ? [edit] : []), language);
      const features = await encodeFeatures(input, encoder, options.layers);
      const faultyWords = features.words.map(
        ({ start, end }) => !!edit && end >= edit.start - 2 && start <= edit.start + edit.replacement.length + 1,
      );
      return { features, faultyWords, isMeasured, outcomes: [edit ? 'refuted' : 'supported'] as Example['outcomes'] };
    });
    rows.push(...(await Promise.all(encoded)).filter(({ features }) => features.words.length));
  }

  const head = await trainHead(
    rows.filter(({ isMeasured }) => !isMeasured),
    options,
  );
  const risks = rows
    .filter(({ isMeasured }) => isMeasured)
    .map(({ features, outcomes }) => ({
      faulty: outcomes[0] === 'refuted',
      risk: judgeFeatures(head, features).refuted,
    }));
  log(`AUC on unseen sentences: ${auc(risks)?.toFixed(3)}`);
  return head;
}

function statementsOf({ request }: Labelled): [statement: string, language: string][] {
  const language = languageOf(request);
  const reading = startReading(request, language);
  return splitBlocks(request.text)
    .flatMap(({ start, end }) => readBlock(request.text.slice(start, end), reading).sentences)
    .flatMap(({ statement, isAside }) => (isAside || statement.length > LONGEST ? [] : [[statement, language]]));
}
