import type { FactCheck } from '../../../domain/fact-check.ts';
import { indexTerms } from '../../evidence/corpus/index-terms.ts';
import type { Embedder } from './ports.ts';

/** A fact-check as it is searched. */
export interface Entry {
  factCheck: FactCheck;
  /** Of the claim, the title and the subtitle, each in order and joined by spaces. */
  terms: string[];
  /** Absent until it has been embedded. */
  embedding?: Embedding | undefined;
}

export interface Embedding {
  space: string;
  /** Only its direction counts. */
  vector: Int8Array;
}

/** The characters that a model reads at once. They fit its length in any script. */
export const WINDOW = 450;

/** All Latin script is stemmed alike, since the language of a short claim is often mistaken. */
export function termsOf(text: string, language: string): string[] {
  return indexTerms(text, /[^\P{L}\p{sc=Latin}]{2}/u.test(text) ? language : 'en');
}

export function toEntry(factCheck: FactCheck): Entry {
  const { claim, title = '', subtitle = '', language } = factCheck;
  return { factCheck, terms: [claim, title, subtitle].map((text) => termsOf(text, language).join(' ')) };
}

/** The subtitle is left out: embedding it would nearly double the time that a store takes to fill, and ranks no better. */
export async function embedFactCheck({ claim, title = '' }: FactCheck, { space, embed }: Embedder): Promise<Embedding> {
  const values = await embed(`${claim} ${title}`.trim().slice(0, WINDOW));
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const vector = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) vector[at] = Math.round((127 * (values[at] as number)) / largest);
  return { space, vector };
}

export function toUnit(vector: ArrayLike<number>): Float32Array {
  const unit = new Float32Array(vector);
  let squares = 0;
  for (let at = 0; at < unit.length; at++) squares += (unit[at] as number) ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let at = 0; at < unit.length; at++) unit[at] = (unit[at] as number) / length;
  return unit;
}
