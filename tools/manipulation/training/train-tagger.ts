import { expectTags } from '../../learning/crf.ts';
import { overlaps } from '../../text/ranges.ts';
import type { EncodedSentence } from '../encode-prose.ts';
import type { ManipulationHead } from '../head.ts';
import {
  backThroughContexts,
  CONTEXT_PARTS,
  runTagger,
  TAG_COUNT,
  TAG_UNITS,
  TAGS,
  WORD_SIGNALS,
  writeInputs,
} from '../tagger.ts';
import { backThroughActivation, descend, dropChannels, type Schedule, type Step } from './descend.ts';
import type { Lesson } from './train-head.ts';

export interface TaggerSchedule extends Schedule {
  /** The share of a marked text's unmarked sentences that an epoch draws. */
  plainShare: number;
}

interface Example {
  sentence: EncodedSentence;
  tags: number[];
  share: number;
  weight: number;
}

/** Maximises the CRF's likelihood of the marked tags. */
export async function trainTagger(
  head: ManipulationHead,
  lessons: Lesson[],
  schedule: TaggerSchedule,
  random: () => number,
): Promise<void> {
  const { hidden, weights } = head;
  const examples = lessons.flatMap((lesson) => lesson.sentences.map((one) => exampleOf(one, lesson, schedule)));
  const width = weights.scale.length + WORD_SIGNALS;
  let buffer = new Float32Array();
  await descend(head, schedule, random, () => examples.filter(({ share }) => random() < share), addGradients);

  async function addGradients(batch: Example[], step: Step): Promise<void> {
    const lengths = batch.map(({ tags }) => tags.length);
    const firsts = lengths.map((_, at) => lengths.slice(0, at).reduce((sum, length) => sum + length, 0));
    const size = lengths.reduce((sum, length) => sum + length * width, 0);
    if (buffer.length < size) buffer = new Float32Array(size);
    const inputs = buffer.subarray(0, size);
    const rowsOf = (data: Float32Array, columns: number, at: number) =>
      data.subarray((firsts[at] as number) * columns, ((firsts[at] as number) + (lengths[at] as number)) * columns);
    for (const [at, { sentence }] of batch.entries()) {
      const scale = dropChannels(weights.scale, schedule.dropout, random);
      writeInputs(sentence, { ...weights, scale }, rowsOf(inputs, width, at));
    }

    const { wordSums, contexts, contextSums, mixed, outputs, emissions } = await runTagger(
      head,
      inputs,
      lengths,
      step.project,
    );
    for (const example of batch)
      toSlopes(example, emissions.splice(0, example.tags.length), step.gradientOf('transitions'));
    await step.learn('tag', mixed, outputs, TAG_UNITS);
    backThroughActivation(await step.back('tag', outputs, TAG_UNITS), contextSums, hidden);
    await step.learn('context', contexts, contextSums, hidden);
    const slopes = await step.back('context', contextSums, hidden);
    for (const at of batch.keys()) {
      backThroughContexts(rowsOf(slopes, CONTEXT_PARTS * hidden + 1, at), hidden, rowsOf(wordSums, hidden, at));
    }
    await step.learn('word', inputs, wordSums, hidden);
  }

  /** Overwrites each word's emissions with the slopes of the loss, and adds to those of the transitions. */
  function toSlopes({ tags, weight }: Example, emissions: Float32Array[], transitions: Float32Array): void {
    const { marginals, taken } = expectTags(emissions, weights.transitions);
    for (const [at, to] of [...tags, TAG_COUNT].entries()) {
      const cell = (tags[at - 1] ?? TAG_COUNT) * (TAG_COUNT + 1) + to;
      taken[cell] = (taken[cell] as number) - 1;
    }
    transitions.set(transitions.map((slope, cell) => slope + weight * (taken[cell] as number)));
    for (const [word, row] of emissions.entries()) {
      row.set((marginals[word] as number[]).map((share, tag) => weight * (share - Number(tag === tags[word]))));
    }
  }
}

function exampleOf(sentence: EncodedSentence, lesson: Lesson, { plainShare }: TaggerSchedule): Example {
  const covers = lesson.spans
    .filter((span) => overlaps(span, sentence.range))
    .map((span) => sentence.words.map(({ place }) => overlaps(place, span)));
  const tags = sentence.words.map((_, word) => {
    const own = covers.filter((cover) => cover[word]);
    if (!own.length) return TAGS.outside;
    return own.some((cover) => cover[word - 1]) ? TAGS.inside : TAGS.begins;
  });
  return { sentence, tags, share: lesson.spans.length && !covers.length ? plainShare : 1, weight: lesson.weight };
}
