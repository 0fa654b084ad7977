import type { Range } from '../../domain/text.ts';

export function nearestFirst<Item extends Range>(items: Item[], near: Range): Item[] {
  const distance = ({ start, end }: Range) => Math.max(0, start - near.end, near.start - end);
  return items.toSorted((a, b) => distance(a) - distance(b));
}
