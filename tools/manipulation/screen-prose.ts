import type { Found } from '../../domain/manipulation.ts';
import { type Technique, techniquesFor } from '../../domain/techniques.ts';
import type { Range } from '../../domain/text.ts';
import { multiplyRows } from '../judging/head.ts';
import { overlaps } from '../text/ranges.ts';
import { classifySpan } from './classify-spans.ts';
import { createLocator } from './describe-span.ts';
import { type EncodeSentence, mapSentences } from './encode-prose.ts';
import { findSpans } from './find-spans.ts';
import type { ManipulationHead } from './head.ts';
import { readProse } from './read-prose.ts';
import { settleTechniques } from './settle-techniques.ts';
import { tagSentence } from './tagger.ts';

/** Finds a text's spans, unless they are `given`, and names their techniques. A given span with no word is left out. */
export async function screenProse(
  head: ManipulationHead,
  encode: EncodeSentence,
  text: string,
  given?: Range[],
): Promise<Found[]> {
  const prose = readProse(text, head.language);
  const needed = given ? prose.filter(({ range }) => given.some((span) => overlaps(span, range))) : prose;
  const sentences = await mapSentences(needed, async (sentence) =>
    tagSentence(head, { ...sentence, states: await encode(sentence, head.layers) }, multiplyRows),
  );
  const ranges = given ?? findSpans(sentences, head.thresholds);
  const located = (ranges.length ? ranges.map(createLocator(sentences, prose)) : []).filter(
    ({ words }) => words.length,
  );
  const spans = [];
  for (const span of located) spans.push({ ...span, probabilities: await classifySpan(head, span, multiplyRows) });
  const techniques = settleTechniques(head, text, spans);

  return spans.map(({ start, end, words }, index) => ({
    start,
    end,
    ...(techniquesFor(head.language)[techniques[index] as number] as Technique),
    confidence: Math.round(1e3 * Math.max(...words.map(({ sentence, at }) => sentence.inside[at] as number))) / 1e3,
    quoted: words.every(({ sentence, at }) => sentence.words[at]?.quoted),
  }));
}
