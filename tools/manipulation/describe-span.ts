import type { Range } from '../../domain/text.ts';
import { hashOf } from '../storage/hash.ts';
import { countLeading } from '../text/count-leading.ts';
import { overlaps } from '../text/ranges.ts';
import type { EncodedSentence } from './encode-prose.ts';
import type { ManipulationHead } from './head.ts';
import type { ProseSentence } from './read-prose.ts';

/** A span of a text, as the words that it covers. */
export interface Located<Sentence extends EncodedSentence = EncodedSentence> extends Range {
  words: { sentence: Sentence; at: number }[];
  /** A hash of its content words' stems; empty when it has none. */
  phrase: string;
  /** How often the text has those stems in a row, before this span and after it. */
  echoes: { before: number; after: number };
}

export const SPAN_SIGNALS = 20;
const LENGTHS = [1, 2, 3, 5, 8, 14, 25];
/** A dozen signals stand beside thousands of states, and would be learned last if they were no larger. */
const SIGNAL_SCALE = 4;
/** A phrase is looked for only at so many places of its first word. */
const MOST_PLACES = 200;

/** `prose` is the whole text, where only some of its `sentences` were encoded. */
export function createLocator<Sentence extends EncodedSentence>(
  sentences: Sentence[],
  prose: ProseSentence[] = sentences,
) {
  const content = prose.flatMap(({ words }) => words.filter((word) => word.content));
  const places = new Map<string, number[]>();
  for (const [at, { term }] of content.entries()) {
    const own = places.get(term) ?? [];
    if (own.length < MOST_PLACES) own.push(at);
    places.set(term, own);
  }

  return ({ start, end }: Range): Located<Sentence> => {
    const near = sentences.slice(
      countLeading(sentences, ({ range }) => range.end <= start),
      countLeading(sentences, ({ range }) => range.start < end),
    );
    const words = near.flatMap((sentence) =>
      sentence.words.flatMap(({ place }, at) => (overlaps(place, { start, end }) ? [{ sentence, at }] : [])),
    );
    const first = countLeading(content, ({ place }) => place.end <= start);
    const terms = content
      .slice(
        first,
        countLeading(content, ({ place }) => place.start < end),
      )
      .map(({ term }) => term);
    const found = (places.get(terms[0] ?? '') ?? []).filter((at) =>
      terms.every((term, step) => content[at + step]?.term === term),
    );
    const echoes = { before: found.filter((at) => at < first).length, after: found.filter((at) => at > first).length };
    return { start, end, words, echoes, phrase: terms.length ? hashOf(terms).slice(0, 8) : '' };
  };
}

/** The mean state of the span and of its sentences, then its length and other signals, and a 1 for the bias. */
export function describeSpan({ words, echoes }: Located, { centre, scale }: ManipulationHead['weights']): Float32Array {
  const width = scale.length;
  const sentences = [...new Set(words.map(({ sentence }) => sentence))];
  const context = sentences.flatMap((sentence) => sentence.words.map((_, at) => ({ sentence, at })));
  const row = new Float32Array(2 * width + SPAN_SIGNALS + 1);
  for (const [part, members] of [words, context].entries()) {
    const sums = new Int32Array(width);
    for (const {
      sentence: { states },
      at,
    } of members) {
      for (let unit = 0; unit < width; unit++)
        sums[unit] = (sums[unit] as number) + (states[at * width + unit] as number);
    }
    for (let unit = 0; unit < width; unit++) {
      row[part * width + unit] =
        ((sums[unit] as number) / members.length - (centre[unit] as number)) * (scale[unit] as number);
    }
  }

  const own = words.flatMap(({ sentence, at }) => sentence.words[at] ?? []);
  const [first, last] = [words[0], words.at(-1)];
  const signals = [
    Math.log(words.length) - 1,
    ...LENGTHS.map((length) => words.length <= length),
    words.length / context.length,
    sentences.length > 1,
    first?.at === 0,
    last?.at === (last?.sentence.words.length ?? 0) - 1,
    own.every(({ quoted }) => quoted),
    sentences.some(({ text }) => text.includes('?')),
    sentences.some(({ text }) => text.includes('!')),
    first?.sentence.range.start === 0,
    Math.log1p(Math.min(echoes.before, 8)),
    Math.log1p(Math.min(echoes.after, 8)),
    echoes.before > 0,
    echoes.before + echoes.after > 0,
  ];
  row.set([...signals.map((signal) => SIGNAL_SCALE * Number(signal)), 1], 2 * width);
  return row;
}
