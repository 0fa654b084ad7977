import { FactmendError, parseInput } from '../../domain/errors.ts';
import type { MarkedText } from '../../domain/manipulation.ts';
import type { MarkedLine } from '../../domain/marked.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { type EncodeSentence, encodeWith } from '../../tools/manipulation/encode-prose.ts';
import { type ManipulationHead, packHead, unpackHead } from '../../tools/manipulation/head.ts';
import { screenProse } from '../../tools/manipulation/screen-prose.ts';
import { shippedHeadFor } from '../../tools/manipulation/shipped-heads.ts';
import { recipeFor, shapeFor } from '../../tools/manipulation/training/recipes.ts';
import { prepareLesson, trainHead } from '../../tools/manipulation/training/train-head.ts';
import { headPath, prepareWeightsFile } from '../../tools/storage/head-store.ts';
import { type ManipulationEvaluation, measureManipulation } from '../measure-manipulation.ts';
import { modelSettingFor } from '../model-setting.ts';
import { openEncoders } from '../open-encoders.ts';
import { parseMarkedLines } from '../parse-marked.ts';
import { resolveSettings } from '../resolve-settings.ts';
import { mapFew } from '../run-requests.ts';
import { holdOut } from './choose-answers.ts';
import type { TrainingStage, TrainOptions } from './train.ts';
import { trainingOptionsSchema } from './training-options.ts';

/** Of spans to learn from, and of neutral texts. */
const ENOUGH = { spans: 100, neutral: 20 };

export interface ManipulationTraining {
  file: string;
  language: string;
  /** The model that the head fits. */
  model: string;
  learnedFrom: { texts: number; spans: number };
  /** On the held-out texts, with the shipped head that training went on from; null when none fits the model. */
  before: ManipulationEvaluation | null;
  after: ManipulationEvaluation;
  warnings: string[];
}

/** Fits a manipulation head to marked texts, in the language of most of them. */
export async function trainManipulation(
  lines: Iterable<MarkedLine>,
  options: Omit<TrainOptions, 'generate'>,
): Promise<ManipulationTraining> {
  const { saveAs, epochs } = parseInput(trainingOptionsSchema, options, 'options');
  const { saveAs: _name, epochs: _epochs, signal, onStep, onProgress, ...given } = options;
  const settings = resolveSettings(given);
  const during = (stage: TrainingStage) => ({
    signal,
    onStep: (done: number, total: number) => onStep?.(done, total, stage),
  });

  const all = parseMarkedLines(lines);
  const [texts = []] = [...groupBy(all, ({ language }) => language).values()].sort((a, b) => b.length - a.length);
  const language = texts[0]?.language ?? 'en';
  const { training, heldOut } = holdOut(texts.map((text) => ({ ...text, request: text })));
  const spans = training.flatMap((text) => text.spans).length;
  if (!spans) throw new FactmendError('invalid-input', 'The training texts have no spans. Mark their manipulation.');
  const file = headPath(settings.home, saveAs);
  const save = await prepareWeightsFile(file, 'manipulation head', ({ kind }) => kind === 'manipulation');
  const model = settings[modelSettingFor([language])];
  const encoders = openEncoders(settings, onProgress);

  try {
    const encoder = await encoders.open(model);
    // Any other language starts from the Russian head, whose model reads them all.
    const shipped = shippedHeadFor(language === 'en' ? 'en' : 'ru');
    const from = shipped?.encoder === encoder.weights ? { ...unpackHead(await shipped.read()), language } : undefined;
    const start = from ?? shapeFor(language, encoder.weights);
    const encode = rememberStates(encodeWith(encoder.readLayers), model);
    const measure = (head: ManipulationHead, stage: TrainingStage) =>
      measureManipulation(heldOut, ({ text }, marked) => screenProse(head, encode, text, marked), during(stage));

    const lessons = await mapFew(training, (text) => prepareLesson(text, start, encode), during('read'));
    onStep?.(0, 1, 'fit');
    const sentences = lessons.flatMap((lesson) => lesson.sentences).length;
    const content = packHead(await trainHead(lessons, start, recipeFor({ sentences, spans, epochs, goesOn: !!from })));
    const before = from ? await measure(from, 'before') : null;
    await save(content);
    const after = await measure(unpackHead(content), 'after');
    const warnings = warningsFor(all.length - texts.length, training, before, after);
    return { file, language, model, learnedFrom: { texts: training.length, spans }, before, after, warnings };
  } finally {
    encoders.close();
  }
}

/** The held-out texts are screened four times, and need be encoded only once. */
function rememberStates(encode: EncodeSentence, model: string): EncodeSentence {
  const known = new Map<string, Int8Array>();
  return async (sentence, layers) => {
    const states = known.get(sentence.text) ?? (await encode(sentence, layers));
    known.set(sentence.text, states);
    if (states.length) return states;
    const needed = `a BERT or DeBERTa model of more than ${layers.at(-1)} layers, saved as safetensors`;
    throw new FactmendError('invalid-input', `${model} shows no inner states. A manipulation head needs ${needed}.`);
  };
}

function warningsFor(
  others: number,
  training: MarkedText[],
  before: ManipulationEvaluation | null,
  after: ManipulationEvaluation,
): string[] {
  const spans = training.flatMap((text) => text.spans).length;
  const neutral = training.filter((text) => !text.spans.length).length;
  const change = (metric: string) =>
    (after.metrics[metric]?.value ?? 0) - ((before ?? after).metrics[metric]?.value ?? 0);
  return [
    others > 0 && `Texts in other languages were left out: ${others}. Train on them apart.`,
    spans < ENOUGH.spans && `Too little to learn from: ${spans} spans; aim for ${ENOUGH.spans}.`,
    neutral < ENOUGH.neutral &&
      `Only ${neutral} texts are neutral, so the head may flag too much; aim for ${ENOUGH.neutral}.`,
    (change('spanF1') < 0 || change('neutralTextsFlagged') > 0) &&
      'The head got worse on the held-out texts. Check the marks, or add more.',
  ].filter((warning) => warning !== false);
}
