import { groupBy } from '../../lists/group-by.ts';
import { meanOf } from '../../lists/sums.ts';
import { type Estimates, estimate, type Metrics } from './estimate.ts';

export interface Placed {
  group: string;
  class?: string | undefined;
}

export interface Scores {
  /** How many source documents the scored records come from. */
  groups: number;
  metrics: Estimates;
  classes: { name: string; records: number; metrics: Estimates }[];
  /** Each class counts the same, whatever its size. Empty with fewer than two classes. */
  classMeans: Estimates;
}

export function score<Item extends Placed>(records: Item[], metrics: Metrics<Item>, perClass = metrics): Scores {
  const means: Metrics<Item> = {};
  for (const [name, metric] of Object.entries(perClass)) {
    means[name] = (some) => {
      const values = classesOf(some).flatMap(([, members]) => metric(members) ?? []);
      return meanOf(values, (value) => value);
    };
  }
  const classes = classesOf(records).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    groups: new Set(records.map(({ group }) => group)).size,
    metrics: estimate(records, metrics),
    classes: classes.map(([name, members]) => ({
      name,
      records: members.length,
      metrics: estimate(members, perClass),
    })),
    classMeans: classes.length > 1 ? estimate(records, means) : {},
  };
}

function classesOf<Item extends Placed>(records: readonly Item[]): [string, Item[]][] {
  return [...groupBy(records, (record) => record.class ?? '')].filter(([name]) => name);
}
