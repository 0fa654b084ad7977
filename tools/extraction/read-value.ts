import type { Excerpt, Phrase } from '../../domain/answerer.ts';
import type { Term } from '../../domain/extraction.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isAmount, writtenAmount } from '../quantities/quantity.ts';
import { overlaps } from '../text/ranges.ts';

/** A term that is a number or a date, in plain form. A date that can be read in two ways gets none. */
export function readValue({ text, language }: Excerpt, phrase: Phrase): Pick<Term, 'value' | 'unit'> {
  if (phrase.shape !== 'number' && phrase.shape !== 'date') return {};
  const quantity = findQuantities(text, language).find((one) => overlaps(one, phrase));
  if (!quantity) return {};
  const { unit, year, month, day, alternative, step } = quantity;
  if (isAmount(quantity)) return { value: String(writtenAmount(quantity)), ...(unit && { unit: unit.id }) };
  const isAmbiguous = alternative?.kind === 'date' && alternative.value !== quantity.value;
  if (quantity.kind !== 'date' || !year || isAmbiguous || step > 1) return {};
  const parts = [year, month, month && day].flatMap((part) => part?.value ?? []);
  return { value: parts.map((part, at) => String(part).padStart(at ? 2 : 4, '0')).join('-') };
}
