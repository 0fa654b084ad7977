import type { Preference } from '../../domain/argument.ts';
import type { Origin } from '../../domain/evidence.ts';
import { WIKI_ID } from '../evidence/wikipedia/wiki-id.ts';

/** The first preference in `order` that tells two arguments apart decides. Undefined unless it favours `a`. */
export function createPrefer<Item extends { origin: Origin }>(
  order: Preference[],
  isMoreSpecific: (a: Item, b: Item) => boolean,
): (a: Item, b: Item) => Preference | undefined {
  const favours: Record<Preference, (a: Item, b: Item) => boolean> = {
    authority: (a, b) => a.origin.authority > b.origin.authority,
    specificity: isMoreSpecific,
    recency: (a, b) => isNewer(a.origin, b.origin),
  };
  return (a, b) => {
    // What has no authority at all, such as a user's own word, yields in any order.
    const applied = a.origin.authority && b.origin.authority ? order : (['authority', ...order] as const);
    const decisive = applied.find((preference) => favours[preference](a, b) !== favours[preference](b, a));
    return decisive && favours[decisive](a, b) ? decisive : undefined;
  };
}

/**
 * An undated source is neither older nor newer than another, and nor is "2025" than "2025-06-01". Nor is one page of
 * a wiki than another: its date is that of its last edit, which may have moved a comma.
 */
export function isNewer(one: Origin, other: Origin): boolean {
  const [a, b] = [one.date, other.date];
  if (one.id.startsWith(WIKI_ID) && other.id.startsWith(WIKI_ID)) return false;
  return !!a && !!b && !a.startsWith(b) && !b.startsWith(a) && Date.parse(a) > Date.parse(b);
}

/** Sorts the likelier winner first. It is a total order, which preference is not. */
export function byStanding(order: Preference[]): (a: Origin, b: Origin) => number {
  const keysOf = ({ authority, date = '' }: Origin) => {
    const keys = { authority, specificity: 0, recency: Date.parse(date) || Number.MIN_SAFE_INTEGER };
    return [Number(authority > 0), ...order.map((preference) => keys[preference])];
  };
  return (a, b) => {
    const own = keysOf(a);
    return keysOf(b).reduce((sign, key, at) => sign || key - (own[at] as number), 0);
  };
}
