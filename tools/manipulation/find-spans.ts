import type { Range } from '../../domain/text.ts';
import { sumOf } from '../lists/sums.ts';
import { placeOf } from '../text/traced-text.ts';
import type { ManipulationHead } from './head.ts';
import type { TaggedSentence } from './tagger.ts';

type FoundSpan = Range & { confidence: number };

/** A span reaches out over the words that are this share of `likely`. */
const EDGE = 0.8;
/** In words. */
const FULL_LENGTH = 150;
const OPENING = /["“„«‘']/;
const CLOSING = /^[.,!?]?["”“»’']/;

/**
 * The runs of words that are likely inside a span. Weak spans are common in a text that has a strong one, and are
 * nearly always false alarms in a text that has none, so such a text gets no spans at all.
 */
export function findSpans(sentences: TaggedSentence[], { likely, sure }: ManipulationHead['thresholds']): FoundSpan[] {
  const spans = sentences.flatMap((sentence) => runsOf(sentence, likely));
  // A short text has fewer chances to raise a false alarm, so it needs less certainty.
  const length = Math.min(1, sumOf(sentences, ({ words }) => words.length) / FULL_LENGTH);
  const needed = likely + (sure - likely) * Math.sqrt(length);
  return spans.some(({ confidence }) => confidence >= needed) ? spans : [];
}

function runsOf(sentence: TaggedSentence, likely: number): FoundSpan[] {
  const { words, inside, text } = sentence;
  const spans: FoundSpan[] = [];
  for (let first = 0, after = 0; first < words.length; first = after + 1) {
    for (after = first; (inside[after] ?? 0) >= EDGE * likely; ) after++;
    const run = words.slice(first, after);
    const confidence = Math.max(...inside.slice(first, after));
    if (confidence < likely || !run.some(({ content }) => content)) continue;
    const range = tidy(text, { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 });
    spans.push({ ...placeOf(sentence, range), confidence });
  }
  return spans;
}

/** A span takes in the rest of a word like "can't", a hashtag's sign, and quotation marks that stand on both sides. */
function tidy(text: string, { start, end }: Range): Range {
  const from =
    start - (/(?:[\p{L}\p{N}]+['’-])+$|#$/u.exec(text.slice(Math.max(0, start - 40), start))?.[0].length ?? 0);
  const to = end + (/^(?:['’-][\p{L}\p{N}]+)+/u.exec(text.slice(end))?.[0].length ?? 0);
  const closing = OPENING.test(text.charAt(from - 1)) && CLOSING.exec(text.slice(to))?.[0];
  return closing ? { start: from - 1, end: to + closing.length } : { start: from, end: to };
}
