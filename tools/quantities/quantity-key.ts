import { dimension, trimVersion } from './compare-quantities.ts';
import type { Quantity } from './quantity.ts';
import { currencyOf } from './units.ts';

/** The same for one value however it is written. Bounds and counted nouns are left out. */
export function quantityKey(quantity: Quantity): string {
  const { kind, value, step, unit, label } = quantity;
  if (label) return `version:${trimVersion(label)}`;
  if (kind === 'date' && step > 1) return `date:${value}+${step}`;
  return `${kind === 'money' && unit ? currencyOf(unit) : dimension(quantity)}:${value}`;
}
