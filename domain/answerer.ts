import type { OntologyClass, Relation } from './ontology.ts';
import type { Range } from './text.ts';

/** A word or a mark. Its tag is one character, so that patterns can be regular expressions. */
export interface Token extends Range {
  text: string;
  tag: string;
}

/** A few sentences that are read together. Its tokens and phrases are placed within it. */
export interface Excerpt extends Range {
  text: string;
  language: string;
  tokens: Token[];
}

export interface Phrase extends Range {
  text: string;
  /** Indexes into the excerpt's tokens. */
  tokens: Range;
  /** Set when exact reading takes the whole phrase for one. */
  shape?: 'name' | 'number' | 'date' | undefined;
}

export interface SimilarTerm {
  name: string;
  class: string;
  similarity: number;
}

/** Is this phrase a term, and of which class? */
export interface TermQuestion {
  excerpt: Excerpt;
  phrase: Phrase;
  /** That some ontology would call it a term. */
  prior: number;
  similar: SimilarTerm[];
  /** Its classes, if the dictionary holds it. */
  known: string[];
  options: OntologyClass[];
}

/** A phrase that may be a term, with the chance of each class. They add up to the chance that it is one. */
export interface Mention {
  phrase: Phrase;
  chances: Map<string, number>;
}

/** Which of the relations that the ontology allows, if any, does the excerpt state between these two? */
export interface PairQuestion {
  excerpt: Excerpt;
  /** All those of the excerpt, in reading order. */
  mentions: Mention[];
  subject: Mention;
  object: Mention;
  /** With how likely the subject is to be in the relation's domain, and the object in its range. */
  options: { relation: Relation; subjectFit: number; objectFit: number }[];
}

/** For each option of a question. What is left of 1 is the chance of "none". */
export type Chances = number[];

/** Answers the questions of the extraction pipeline, in order. */
export interface Answerer {
  classify(questions: TermQuestion[]): Promise<Chances[]>;
  /** Puts the likely classes to a yes-or-no test. */
  verify(questions: TermQuestion[], chances: Chances[]): Promise<Chances[]>;
  relate(questions: PairQuestion[]): Promise<Chances[]>;
}

/** For each phrase, the chance that it is a term. Those of phrases that overlap add up to at most 1. */
export type RankPhrases = (excerpt: Excerpt, phrases: Phrase[]) => Promise<number[]>;
