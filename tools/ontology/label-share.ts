import type { Named } from '../../domain/ontology.ts';
import { sumOf } from '../lists/sums.ts';
import { findTerms } from '../text/words.ts';

const labelTerms = new WeakMap<Named, Map<string, string[][]>>();

/** The greatest share of a label's words that are among `terms`. */
export function labelShare(named: Named, terms: Set<string>, language: string): number {
  const byLanguage = labelTerms.get(named) ?? new Map<string, string[][]>();
  const labels = byLanguage.get(language) ?? named.labels.map((label) => [...findTerms(label, language)]);
  labelTerms.set(named, byLanguage.set(language, labels));
  return Math.max(...labels.map((own) => sumOf(own, (term) => terms.has(term)) / Math.max(1, own.length)));
}
