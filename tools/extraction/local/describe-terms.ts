import type { Excerpt, TermQuestion } from '../../../domain/answerer.ts';
import type { Embed } from '../../../domain/encoder.ts';
import { softmax } from '../../learning/softmax.ts';
import { dot } from '../../learning/vectors.ts';
import { sumOf } from '../../lists/sums.ts';
import { datatypeOf, isValueClass } from '../../ontology/build-ontology.ts';
import { labelShare } from '../../ontology/label-share.ts';
import { findTerms } from '../../text/words.ts';
import { chancesOf, logitOf, logOf, type Signals } from './chooser.ts';
import type { Meanings } from './meanings.ts';
import { phraseItem, wordingItem } from './network.ts';
import type { Reader } from './reader.ts';

export interface Senses {
  reader: Reader;
  embed: Embed;
  meaningOf: Meanings;
}

/** The signals of each option, and how familiar it is. */
export interface Described {
  signals: Signals;
  familiarities: number[];
}

export function textOf({ text, tokens }: Excerpt, start: number, end: number): string {
  const own = tokens.slice(Math.max(0, start), Math.max(0, end));
  return own.length ? text.slice(own[0]?.start, own.at(-1)?.end) : '';
}

/** For the questions of one excerpt: what the network, the embedder and the dictionary say of each class. */
export async function describeTerms(questions: TermQuestion[], { reader, embed, meaningOf }: Senses) {
  const excerpt = questions[0]?.excerpt;
  if (!excerpt) return [];
  const { language, tokens } = excerpt;
  const items = questions.map(({ phrase }) => phraseItem(phrase, tokens.length));
  const vectors = await Promise.all(questions.map(({ phrase }) => embed(phrase.text)));
  const classes = [...new Set(questions.flatMap(({ options }) => options))];
  const impressions = await reader.weigh('class', excerpt, items, classes);
  const wordings = await reader.weigh('wording', excerpt, vectors.map(wordingItem), classes);

  const describe = async ({ phrase, prior, similar, known, options }: TermQuestion, at: number): Promise<Described> => {
    const { own = 0, options: seen = undefined } = impressions[at] ?? {};
    const scores = options.map((option) => own + (seen?.get(option)?.score ?? 0));
    const chances = chancesOf(scores);
    const anyClass = sumOf(chances, (chance) => chance);
    const worded = softmax(options.map((option) => wordings[at]?.options.get(option)?.score ?? 0));
    const vector = vectors[at] as Float32Array;
    const cosines = (await Promise.all(options.map(meaningOf))).map((meaning) => dot(vector, meaning));
    const nearest = Math.max(...cosines);
    const { start, end } = phrase.tokens;
    const inside = findTerms(phrase.text, language);
    const around = findTerms(`${textOf(excerpt, start - 3, start)} ${textOf(excerpt, end, end + 3)}`, language);
    const vote = ({ similarity }: { similarity: number }) => Math.exp(10 * (similarity - 1));
    const familiarities = options.map((option) => seen?.get(option)?.familiarity ?? 0);
    const usual = sumOf(familiarities, (familiarity) => familiarity) / options.length;
    const isMarked = /[\p{Lu}\d]/u.test(phrase.text);
    const isKnown = known.length > 0;
    const common = [
      ...[logitOf(prior), prior, logitOf(anyClass), usual, usual * logitOf(prior), Math.log(end - start) / 2],
      ...[
        isKnown,
        isKnown && isMarked,
        isKnown && end - start > 1,
        Number(isKnown) * usual,
        similar[0]?.similarity ?? 0,
      ],
      ...[similar.length > 0, isMarked, phrase.shape === 'name', phrase.shape === 'number', phrase.shape === 'date'],
    ];
    const signals = options.map((option, place) => {
      const [share, cosine = 0] = [(chances[place] ?? 0) / (anyClass + 1e-9), cosines[place]];
      const alike = similar.filter((term) => term.class === option.name);
      const datatype = datatypeOf(option);
      const specific = [
        ...[logOf(share), share, familiarities[place], usual * logOf(share), 2 * cosine, 4 * (cosine - nearest)],
        ...[worded[place], logOf(worded[place] ?? 0), usual * logOf(worded[place] ?? 0)],
        ...[labelShare(option, inside, language), labelShare(option, around, language), known.includes(option.name)],
        ...[alike[0]?.similarity ?? 0, sumOf(alike, vote) / (sumOf(similar, vote) + 0.02), alike.length / 3],
        ...[datatype !== undefined, datatype !== undefined && datatype === phrase.shape, isValueClass(option.name)],
      ];
      return [...common, ...specific].map(Number);
    });
    return { signals, familiarities: options.map(() => usual) };
  };
  return Promise.all(questions.map(describe));
}
