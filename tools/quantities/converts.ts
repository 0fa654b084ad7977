import { compareQuantities } from './compare-quantities.ts';
import type { Quantity } from './quantity.ts';

/** The "26 °C" of "79 °F (26 °C)" is right for as long as the figure before it stands. */
export function converts(previous: Quantity | undefined, value: Quantity): boolean {
  return (
    !!previous?.unit &&
    previous.unit.id !== value.unit?.id &&
    /equal|compatible/.test(compareQuantities(value, previous))
  );
}
