import { groupBy } from '../../lists/group-by.ts';
import { createRandom } from '../random.ts';

/** Null where the records cannot tell, as recall cannot without a faulty one. */
export type Metrics<Item> = Record<string, (records: readonly Item[]) => number | null>;

export interface Estimate {
  value: number;
  /** 95%, by a bootstrap over groups; null with a single group. */
  interval: [low: number, high: number] | null;
}

/** Holds only the metrics that the records can tell. */
export type Estimates = Record<string, Estimate>;

const RESAMPLES = 1000;
const SEED = 1;

/** Records of one group share their errors, so whole groups are resampled. */
export function estimate<Item extends { group: string }>(records: readonly Item[], metrics: Metrics<Item>): Estimates {
  const groups = [...groupBy(records, (record) => record.group).values()];
  const known = Object.entries(metrics).flatMap(([name, metric]) => {
    const value = metric(records);
    return value === null ? [] : [{ name, metric, value, draws: [] as number[] }];
  });
  const random = createRandom(SEED);
  for (let round = 0; round < RESAMPLES && groups.length > 1; round++) {
    const resample = groups.flatMap(() => groups[Math.floor(random() * groups.length)] ?? []);
    for (const { metric, draws } of known) {
      const draw = metric(resample);
      if (draw !== null) draws.push(draw);
    }
  }
  return Object.fromEntries(known.map(({ name, value, draws }) => [name, { value, interval: intervalOf(draws) }]));
}

function intervalOf(draws: number[]): Estimate['interval'] {
  const sorted = draws.toSorted((a, b) => a - b);
  const tail = Math.floor(0.025 * sorted.length);
  const [low, high] = [sorted[tail], sorted.at(-1 - tail)];
  return low === undefined || high === undefined ? null : [low, high];
}
