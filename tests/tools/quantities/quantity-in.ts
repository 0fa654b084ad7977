import { findQuantities } from '../../../tools/quantities/find-quantities.ts';
import type { Quantity } from '../../../tools/quantities/quantity.ts';

export function quantityIn(text: string, language = 'en', index = 0): Quantity {
  const quantity = findQuantities(text, language)[index];
  if (!quantity) throw new Error(`No quantity in "${text}"`);
  return quantity;
}
