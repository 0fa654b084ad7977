import type { MarkedText } from '../../../domain/manipulation.ts';
import { techniquesFor } from '../../../domain/techniques.ts';
import type { Range } from '../../../domain/text.ts';
import { createRandom } from '../../learning/random.ts';
import { createLocator, SPAN_SIGNALS } from '../describe-span.ts';
import { type EncodedSentence, type EncodeSentence, mapSentences } from '../encode-prose.ts';
import { type ManipulationHead, mapMatrices, unitsFor } from '../head.ts';
import { readProse } from '../read-prose.ts';
import { isNested } from '../settle-techniques.ts';
import { CONTEXT_PARTS, TAG_COUNT, TAG_UNITS, WORD_SIGNALS } from '../tagger.ts';
import type { Schedule } from './descend.ts';
import { trainClassifier } from './train-classifier.ts';
import { type TaggerSchedule, trainTagger } from './train-tagger.ts';

/** A marked text as the encoder read it, with each technique as its place in the language's list. */
export interface Lesson {
  sentences: EncodedSentence[];
  spans: (Range & { technique: number })[];
  /** What its tags count for. */
  weight: number;
}

export type HeadShape = Pick<ManipulationHead, 'encoder' | 'language' | 'layers' | 'hidden' | 'thresholds'>;

export interface Recipe {
  tagger: TaggerSchedule;
  classifier: Schedule;
  seed: number;
}

export async function prepareLesson(
  { text, spans }: MarkedText,
  { language, layers }: HeadShape,
  encode: EncodeSentence,
  weight = 1,
): Promise<Lesson> {
  const names = techniquesFor(language).map(({ technique }) => technique);
  return {
    sentences: await mapSentences(readProse(text, language), async (one) => ({
      ...one,
      states: await encode(one, layers),
    })),
    spans: spans.map((span) => ({ ...span, technique: names.indexOf(span.technique) })),
    weight,
  };
}

/** Trains a head of this shape, or a copy of this head further. The same lessons and seed give the same head. */
export async function trainHead(
  lessons: Lesson[],
  start: HeadShape | ManipulationHead,
  recipe: Recipe,
): Promise<ManipulationHead> {
  const random = createRandom(recipe.seed);
  const from = 'weights' in start ? start : freshHead(start, lessons, random);
  const texts = lessons.map(({ sentences, spans }) => {
    const locate = createLocator(sentences);
    return spans.map((span) => ({ ...locate(span), technique: span.technique })).filter(({ words }) => words.length);
  });

  const phrases: ManipulationHead['phrases'] = {};
  for (const { phrase, technique } of texts.flat()) {
    if (phrase) phrases[phrase] = [...new Set([...(phrases[phrase] ?? []), technique])];
  }
  const nested = texts.flatMap((spans) =>
    spans.flatMap((outer) =>
      spans.flatMap((inner) => (isNested(outer, inner) ? `${outer.technique} ${inner.technique}` : [])),
    ),
  );
  const head = {
    ...from,
    phrases: { ...from.phrases, ...phrases },
    nested: [...new Set([...from.nested, ...nested])],
    weights: mapMatrices(from.weights, (matrix) => matrix.slice()),
  };
  await trainTagger(head, lessons, recipe.tagger, random);
  await trainClassifier(head, texts.flat(), recipe.classifier, random);
  return head;
}

function freshHead(shape: HeadShape, lessons: Lesson[], random: () => number): ManipulationHead {
  const { hidden } = shape;
  const { centre, scale } = standardise(lessons.flatMap(({ sentences }) => sentences));
  const matrix = (units: number, width: number) =>
    Float32Array.from({ length: units * width }, () => (2 * random() - 1) / Math.sqrt(width));
  // A span is long and rare, and is entered only at its beginning. Learning that from zero would take most of the steps.
  const transitions = new Float32Array((TAG_COUNT + 1) ** 2);
  transitions.set([1, -2, -10, 0, -1, -4, 1, -1, -1, -4, 1, 0, 0, -1, -10, 0]);
  const weights = {
    centre,
    scale,
    word: matrix(hidden, scale.length + WORD_SIGNALS),
    context: matrix(hidden, CONTEXT_PARTS * hidden + 1),
    // The unit that only pads stays at zero.
    tag: matrix(TAG_UNITS, hidden + 1).fill(0, TAG_COUNT * (hidden + 1)),
    transitions,
    span: matrix(hidden, 2 * scale.length + SPAN_SIGNALS + 1),
    technique: matrix(unitsFor(techniquesFor(shape.language).length), hidden + 1),
  };
  return { ...shape, phrases: {}, nested: [], weights };
}

/** Each channel's mean, and what brings its spread to 1, from the middle word of every sentence. */
function standardise(sentences: EncodedSentence[]) {
  const rows = sentences.map(({ words, states }) => {
    const width = states.length / words.length;
    return states.subarray((words.length >> 1) * width).subarray(0, width);
  });
  const centre = new Float32Array(rows[0]?.length ?? 0);
  const squares = centre.slice();
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) {
      centre[at] = (centre[at] as number) + (row[at] as number) / rows.length;
      squares[at] = (squares[at] as number) + (row[at] as number) ** 2 / rows.length;
    }
  }
  return {
    centre,
    scale: squares.map((square, at) => 1 / Math.sqrt(Math.max(4, square - (centre[at] as number) ** 2))),
  };
}
