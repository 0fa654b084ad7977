import type { Passage } from '../../../domain/evidence.ts';
import type { Request } from '../../../domain/request.ts';
import type { Range } from '../../../domain/text.ts';
import { openRequestSources } from '../../evidence/request-sources.ts';
import { findQuantities } from '../../quantities/find-quantities.ts';
import type { Quantity } from '../../quantities/quantity.ts';
import { likeness, termsAround } from '../../text/terms-around.ts';
import { findTerms, findWords, type Word } from '../../text/words.ts';
import { frameClaim } from '../frame-claim.ts';

/** A text with its words and values found. */
export interface Parsed {
  text: string;
  words: Word[];
  quantities: Quantity[];
}

/** A sentence beside its evidence. */
export interface Grounds {
  claim: Parsed;
  language: string;
  /** The passages that cover the claim's terms, the best first. */
  passages: (Parsed & { passage: Passage })[];
  /** What the judge would read. */
  premise: string;
  /** The request's sources, as they are written. */
  sources: Parsed[];
  /** The terms of the sources and their titles. */
  sourceTerms: Set<string>;
}

export function parse(text: string, language: string): Parsed {
  return { text, words: findWords(text, language), quantities: findQuantities(text, language) };
}

/** Reads a request's sources once, for setting any number of sentences against them. */
export function openGrounds(request: Request, language: string): (statement: string) => Promise<Grounds> {
  const evidence = openRequestSources(request, language);
  const given = (request.sources ?? []).map((source) => (typeof source === 'string' ? { text: source } : source));
  const sources = given.map(({ text }) => parse(text, language));
  const sourceTerms = new Set([
    ...sources.flatMap(({ words }) => words.map(({ term }) => term)),
    ...given.flatMap(({ title = '' }) => [...findTerms(title, language)]),
  ]);
  return async (statement) => {
    const query = { statement, topics: [], language, question: request.question };
    const { chosen, telling, input } = frameClaim(query, (await evidence?.search(query)) ?? []);
    const passages = chosen.slice(0, telling).map((passage) => ({ ...parse(passage.text, passage.language), passage }));
    return { claim: parse(statement, language), language, passages, premise: input.premise, sources, sourceTerms };
  };
}

/** How alike the surroundings of two places are: about the number of nearby content words that they share. */
export function agreement(a: Parsed, inA: Range, b: Parsed, inB: Range): number {
  return likeness(termsAround(a.words, inA), termsAround(b.words, inB));
}

/** The share of the claim's content words that the texts hold. */
export function coverage(claim: Parsed, texts: Parsed[]): number {
  const held = new Set(texts.flatMap(({ words }) => words.map(({ term }) => term)));
  const content = claim.words.filter((word) => word.content);
  return content.filter(({ term }) => held.has(term)).length / Math.max(1, content.length);
}

export function isRecord({ text }: Parsed): boolean {
  return /^\s*(?:\{\s*"|\[\s*\{)/.test(text);
}

export function isMoment({ kind }: Quantity): boolean {
  return kind === 'date' || kind === 'time' || kind === 'weekday';
}
