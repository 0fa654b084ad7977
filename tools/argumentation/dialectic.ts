import type { Argumentation, Defeater, Preference, Status } from '../../domain/argument.ts';

export interface Rules<Item> {
  /** Whether both cannot be right. Symmetric. */
  clash(a: Item, b: Item): boolean;
  /** Why `a` is preferred to `b`, if it is. Never true both ways. */
  prefer(a: Item, b: Item): Preference | undefined;
}

/** Both lists are in the order of the arguments. */
export interface Dialectic {
  statuses: Status[];
  tree: Argumentation['tree'];
}

/**
 * An argument defeats one that it clashes with, unless that one is preferred. An argument stands once all its
 * defeaters have fallen, and falls once one of them stands; the rest block each other (Dung's grounded semantics).
 * Arguments are never counted, so no number of weak ones adds up to a strong one.
 */
export function resolve<Item>(items: Item[], { clash, prefer }: Rules<Item>): Dialectic {
  const defeatersOf = items.map((target) =>
    items.flatMap((item, argument): Omit<Defeater, 'defeaters'>[] => {
      if (item === target || !clash(item, target) || prefer(target, item)) return [];
      const preference = prefer(item, target);
      return [preference ? { argument, kind: 'proper', preference } : { argument, kind: 'blocking' }];
    }),
  );

  const settled = new Map<number, { status: Status; defeaters: Defeater[] }>();
  for (let before = new Map(settled); ; before = new Map(settled)) {
    for (const [at, all] of defeatersOf.entries()) {
      if (before.has(at)) continue;
      // Only what was settled in an earlier round hangs under an argument, so no branch can return to it.
      const having = (test: (status: Status) => boolean) =>
        all.flatMap((defeater) => {
          const known = before.get(defeater.argument);
          return known && test(known.status) ? [{ ...defeater, defeaters: known.defeaters }] : [];
        });
      const [standing, fallen] = [having(stands), having((status) => status === 'defeated')];
      if (standing.length) settled.set(at, { status: 'defeated', defeaters: standing });
      else if (fallen.length === all.length) {
        settled.set(at, { status: all.length ? 'reinstated' : 'undefeated', defeaters: fallen });
      }
    }
    if (settled.size === before.size) break;
  }

  const nodes = defeatersOf.map((all, at) => {
    const blockers = all.filter(({ argument }) => !settled.has(argument)).map((one) => ({ ...one, defeaters: [] }));
    return settled.get(at) ?? { status: 'blocked' as const, defeaters: blockers };
  });
  return {
    statuses: nodes.map(({ status }) => status),
    tree: nodes.map(({ defeaters }, argument) => ({ argument, defeaters })),
  };
}

export function stands(status: Status | undefined): boolean {
  return status === 'undefeated' || status === 'reinstated';
}
