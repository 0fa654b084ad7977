import type { Preference, Status } from '../../domain/argument.ts';
import { type Dialectic, resolve, stands } from './dialectic.ts';

export interface DebateRules<Item> {
  supports(item: Item): boolean;
  /** Whether two arguments against the claim put different things in its place. */
  differ(a: Item, b: Item): boolean;
  prefer(a: Item, b: Item): Preference | undefined;
}

export interface Debate<Item> extends Dialectic {
  arguments: Item[];
  /** `open`: the claim is refuted, but by arguments that block each other. */
  outcome: 'won' | 'open' | 'tie';
  /** Unless it has won, one of those against the claim. */
  winner: Item;
  /** One that clashes with the winner: from the other side if there is one, unless the outcome is open. */
  loser: Item | undefined;
}

/**
 * Settles whether the claim holds and then, if it does not, what holds instead. As one question, two refutations that
 * block each other would let off a claim that both outrank. Among equals, the earlier item speaks.
 */
export function debate<Item>(items: Item[], { supports, differ, prefer }: DebateRules<Item>): Debate<Item> {
  const opposed = (a: Item, b: Item) => supports(a) !== supports(b);
  const sides = resolve(items, { clash: opposed, prefer });
  const standing = items.filter((_, at) => stands(sides.statuses[at]));
  const isRefuted = standing.some((item) => !supports(item));

  const cons = items.filter((item) => !supports(item));
  const among = resolve(isRefuted ? cons : [], { clash: differ, prefer });
  const rivalry = (item: Item) => among.statuses[cons.indexOf(item)];
  const statuses = sides.statuses.map((status, at) => {
    const other = rivalry(items[at] as Item);
    return other && other !== 'undefeated' ? other : status;
  });
  const renumber = <Node extends Dialectic['tree'][number]>(node: Node): Node => ({
    ...node,
    argument: items.indexOf(cons[node.argument] as Item),
    defeaters: node.defeaters.map(renumber),
  });
  const tree = sides.tree.map(({ argument, defeaters }) => {
    const rivals = among.tree[cons.indexOf(items[argument] as Item)]?.defeaters ?? [];
    return { argument, defeaters: [...defeaters, ...rivals.map(renumber)] };
  });

  const first = (status: Status) => items.find((_, at) => statuses[at] === status);
  const victor = first('undefeated') ?? first('reinstated');
  // In a tie, the two that are shown must be ones that nothing outranks, where there are such.
  const isOutranked = (item: Item) => tree[items.indexOf(item)]?.defeaters.some(({ kind }) => kind === 'proper');
  const blocked = items.filter((_, at) => statuses[at] === 'blocked');
  const ranked = [...blocked.filter((item) => !isOutranked(item)), ...blocked, ...items];
  const winner = victor ?? (ranked.find((item) => !supports(item)) as Item);
  const other = ranked.find((item) => opposed(item, winner));
  const rival = ranked.find((item) => isRefuted && !supports(item) && item !== winner && differ(item, winner));
  const outcome = victor ? 'won' : isRefuted ? 'open' : 'tie';
  return { arguments: items, statuses, tree, outcome, winner, loser: outcome === 'open' ? rival : (other ?? rival) };
}
