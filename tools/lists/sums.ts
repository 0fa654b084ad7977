export function sumOf<Item>(items: readonly Item[], value: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(value(item)), 0);
}

/** Null, never 0 or NaN, when there is nothing to divide by. */
export function ratio(part: number, whole: number): number | null {
  return whole ? part / whole : null;
}

export function meanOf<Item>(items: readonly Item[], value: (item: Item) => number | boolean): number | null {
  return ratio(sumOf(items, value), items.length);
}
