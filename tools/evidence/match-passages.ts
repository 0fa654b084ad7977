import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { quantityKey } from '../quantities/quantity-key.ts';
import { findTerms, findWords } from '../text/words.ts';
import { contextOf, rarity } from './passage-index.ts';

/** A passage, with the terms of a query that it holds. */
export interface Match {
  passage: Passage;
  terms: string[];
  /** The sum of their weights; a term found only in the title or heading counts for less. */
  score: number;
}

export interface Matches {
  /** In the order of the passages. */
  all: Match[];
  /** The statement's own terms: words, values and kinds of value. */
  claimed: Set<string>;
  weightOf(term: string): number;
}

const CONTEXT_WEIGHT = 0.25;
/** A wrong value is refuted by a passage that lacks it, but has another of its kind. */
const KIND_WEIGHT = 0.5;
const PHRASE_WEIGHT = 0.3;
const INHERITED_WEIGHT = 0.7;

const profiles = new WeakMap<Passage, { own: Set<string>; inherited: Set<string> }>();

/** Scores passages against a statement, each term weighing by its rarity among them. */
export function matchPassages(query: EvidenceQuery, passages: Passage[]): Matches {
  const { language } = query;
  const claimed = termsOf(query.statement, language, language);
  const context = findTerms([...query.topics.slice(0, 3), query.question ?? ''].join(' '), language);
  const wanted = [...new Set([...claimed, ...context])];

  const counts = new Map<string, number>();
  const found = passages.map((passage) => {
    const profile = profiles.get(passage) ?? {
      own: termsOf(passage.text, language, passage.language),
      inherited: findTerms(contextOf(passage).join(' '), language),
    };
    profiles.set(passage, profile);
    const terms = wanted.filter((term) => profile.own.has(term) || profile.inherited.has(term));
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    return { passage, terms, own: profile.own };
  });

  const weightOf = (term: string) => {
    const factor = term.startsWith('?') ? KIND_WEIGHT : term.includes(' ') ? PHRASE_WEIGHT : 1;
    return rarity(counts.get(term) ?? 0, passages.length) * (claimed.has(term) ? factor : CONTEXT_WEIGHT);
  };
  const all = found.map(({ passage, terms, own }) => {
    const score = terms.reduce((sum, term) => sum + weightOf(term) * (own.has(term) ? 1 : INHERITED_WEIGHT), 0);
    return { passage, terms, score };
  });
  return { all, claimed, weightOf };
}

/** Words, pairs of neighbouring words, "=" and each value, and "?" and each kind of value. */
function termsOf(text: string, language: string, writtenIn: string): Set<string> {
  const words = findWords(text, language).flatMap((word) => (word.content ? [word.term] : []));
  const phrases = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  const values = findQuantities(text, writtenIn).flatMap((quantity) => {
    const kind = quantity.unit?.dimension ?? quantity.kind;
    return [`=${quantityKey(quantity)}`, ...(kind === 'number' ? [] : [`?${kind}`])];
  });
  return new Set([...words, ...phrases, ...values]);
}
