import type { Answerer, Excerpt, Mention, RankPhrases } from '../domain/answerer.ts';
import type { Embed } from '../domain/encoder.ts';
import { FactmendError } from '../domain/errors.ts';
import type { Extraction, ExtractRequest, Term } from '../domain/extraction.ts';
import type { Range } from '../domain/text.ts';
import { splitExcerpts } from '../tools/extraction/excerpts.ts';
import { phrasesAt } from '../tools/extraction/patterns.ts';
import { askOfPairs, askOfTerms, chanceOf, type Guide, toMentions } from '../tools/extraction/questions.ts';
import { readValue } from '../tools/extraction/read-value.ts';
import { settle } from '../tools/extraction/settle.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets } from '../tools/text/offsets.ts';
import { sliceOf } from '../tools/text/ranges.ts';

export interface ExtractOptions {
  guide: Guide;
  answerer: Answerer;
  rank: RankPhrases;
  embed: Embed;
  signal?: AbortSignal | undefined;
}

type Given = Range & { class: string };

/** Pairs grow with the square of the terms. */
const MOST_GIVEN_IN_EXCERPT = 80;

const round = (chance: number) => Math.round(Math.min(1, chance) * 1e3) / 1e3;

/** Candidates, similar terms, classification, verification, then the relations that the ontology allows. */
export async function extract(
  request: Pick<ExtractRequest, 'text' | 'terms' | 'language' | 'offsets'>,
  options: ExtractOptions,
): Promise<Pick<Extraction, 'terms' | 'relations'>> {
  const { guide, answerer, signal } = options;
  const { text } = request;
  const offsets = request.offsets === 'codepoint' ? createOffsets(text) : undefined;
  const toUnit = offsets?.toCodePoints ?? ((offset: number) => offset);
  const given = request.terms && readGiven(request, guide, offsets?.toUtf16);
  const result: Pick<Extraction, 'terms' | 'relations'> = { terms: [], relations: [] };

  for (const excerpt of splitExcerpts(text, languageOf({ text, language: request.language }), given)) {
    signal?.throwIfAborted();
    const mentions = given ? mentionsAt(excerpt, given) : await findMentions(excerpt, options);
    const pairs = askOfPairs(excerpt, mentions, guide);
    const { terms, links } = settle(mentions, pairs, await answerer.relate(pairs), guide.hierarchy);

    const places = new Map<Mention, number>();
    for (const { mention, class: name } of terms) {
      const { phrase } = mention;
      const span = {
        start: toUnit(excerpt.start + phrase.start),
        end: toUnit(excerpt.start + phrase.end),
        text: phrase.text,
      };
      const [entry] = guide.dictionary.entryFor(phrase.text, name)?.names ?? [];
      const term: Term = { span, class: name, confidence: round(chanceOf(mention)), ...(entry && { entry }) };
      places.set(mention, result.terms.push({ ...term, ...readValue(excerpt, phrase) }) - 1);
    }
    for (const { subject, relation, object, chance } of links) {
      const triple = { subject: subject.phrase.text, predicate: relation.name, object: object.phrase.text };
      result.relations.push({
        ...triple,
        terms: [subject, object].map((one) => places.get(one) ?? 0),
        confidence: round(chance),
      });
    }
  }
  return result;
}

async function findMentions(excerpt: Excerpt, options: ExtractOptions): Promise<Mention[]> {
  const { guide, answerer } = options;
  const questions = await askOfTerms(excerpt, guide, options);
  const classified = await answerer.classify(questions);
  return toMentions(questions, await answerer.verify(questions, classified));
}

function readGiven(
  { text, terms = [] }: Pick<ExtractRequest, 'text' | 'terms'>,
  { hierarchy }: Guide,
  toUtf16 = (offset: number) => offset,
): Given[] {
  const given = terms.map(({ span, class: name }, at) => {
    const range = { start: toUtf16(span.start), end: toUtf16(span.end) };
    const words = range.start >= 0 && range.end <= text.length ? sliceOf(text, range) : '';
    const invalid = (cause: string) => new FactmendError('invalid-input', `Invalid request: terms.${at}: ${cause}`);
    if (!hierarchy.get(name)) throw invalid(`the ontology has no class "${name}"`);
    if (range.end < 0 || !words.trim() || words.length > 300)
      throw invalid('its span must hold 1 to 300 characters of the text');
    if ((span.text ?? words) !== words) throw invalid('its span holds other words than its `text`; check `offsets`');
    return { start: range.end - words.trimStart().length, end: range.start + words.trimEnd().length, class: name };
  });
  return given.sort((a, b) => a.start - b.start);
}

function mentionsAt(excerpt: Excerpt, given: Given[]): Mention[] {
  const own = given.filter(({ start }) => start >= excerpt.start && start < excerpt.end);
  if (own.length > MOST_GIVEN_IN_EXCERPT) {
    throw new FactmendError('too-large', `Over ${MOST_GIVEN_IN_EXCERPT} of the given terms stand in one passage.`);
  }
  const ranges = own.map(({ start, end }) => ({ start: start - excerpt.start, end: end - excerpt.start }));
  return phrasesAt(excerpt, ranges).map((phrase, at) => ({ phrase, chances: new Map([[own[at]?.class ?? '', 1]]) }));
}
