/** How many items pass `test`, which holds for the first few and no others: a binary search. */
export function countLeading<Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as Item, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
