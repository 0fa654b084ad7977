import { createRandom } from './random.ts';

/** A leaf's value, or a test of one feature. */
export type Tree = number | [feature: number, threshold: number, atMost: Tree, above: Tree];

/** A query's candidates. Boosting starts from their `base` scores. */
export type RankedList = { features: number[]; base: number; isRight: boolean }[];

interface Row {
  features: number[];
  score: number;
  isRight: boolean;
  /** Which way the score should move, and the curvature there. */
  pull: number;
  stiffness: number;
}

const SHAPE = { trees: 100, depth: 3, rate: 0.05, sampled: 0.3, leafRows: 20, penalty: 1 };
const CUT_OFF = 5;

export function scoreTrees(trees: Tree[], features: number[]): number {
  let sum = 0;
  for (let tree of trees) {
    while (typeof tree !== 'number') tree = (features[tree[0]] as number) <= tree[1] ? tree[2] : tree[3];
    sum += tree;
  }
  return sum;
}

/** Of a ranking, given as whether each place is right; `count` is how many right answers there are. */
export function averagePrecision(rights: boolean[], count = rights.filter(Boolean).length): number {
  let [found, sum] = [0, 0];
  for (const [at, isRight] of rights.slice(0, CUT_OFF).entries()) if (isRight) sum += ++found / (at + 1);
  return count ? sum / Math.min(count, CUT_OFF) : 0;
}

/** LambdaMART on AP@5. More of a feature never lowers a score, which keeps a few hundred queries from misleading it. */
export function fitLambdaMart(lists: RankedList[], seed = 1): Tree[] {
  const random = createRandom(seed);
  const queries = lists.map((list) => list.map((one): Row => ({ ...one, score: one.base, pull: 0, stiffness: 0 })));
  const features = [...(lists[0]?.[0]?.features.keys() ?? [])];
  const isDrawn = () => random() < SHAPE.sampled;
  return Array.from({ length: SHAPE.trees }, () => {
    const tree = grow(queries.filter(isDrawn).flatMap(withLambdas), features.filter(isDrawn), SHAPE.depth);
    for (const rows of queries) for (const row of rows) row.score += scoreTrees([tree], row.features);
    return tree;
  }).filter((tree) => typeof tree !== 'number');
}

/** Each pair of a right and a wrong candidate pulls apart, by what swapping them would do to the metric. */
function withLambdas(rows: Row[]): Row[] {
  const ranked = rows.toSorted((a, b) => b.score - a.score).map((row) => ({ ...row, pull: 0, stiffness: 0 }));
  const rights = ranked.map(({ isRight }) => isRight);
  const now = averagePrecision(rights);
  for (const [at, right] of ranked.entries()) {
    if (!right.isRight) continue;
    for (const [other, wrong] of ranked.entries()) {
      if (wrong.isRight || Math.min(at, other) >= CUT_OFF) continue;
      const stake = Math.abs(averagePrecision(rights.with(at, false).with(other, true)) - now);
      const error = 1 / (1 + Math.exp(right.score - wrong.score));
      right.pull += stake * error;
      wrong.pull -= stake * error;
      for (const row of [right, wrong]) row.stiffness += stake * error * (1 - error);
    }
  }
  return ranked.filter(({ stiffness }) => stiffness > 0);
}

function grow(rows: Row[], features: number[], depth: number, [low, high] = [-Infinity, Infinity]): Tree {
  const pull = rows.reduce((sum, row) => sum + row.pull, 0);
  const stiffness = rows.reduce((sum, row) => sum + row.stiffness, 0);
  const stepOf = (pull: number, stiffness: number) => Math.min(high, Math.max(low, pull / (stiffness + SHAPE.penalty)));
  const gainOf = (pull: number, stiffness: number) => pull ** 2 / (stiffness + SHAPE.penalty);
  let best = { gain: gainOf(pull, stiffness), feature: -1, threshold: 0, middle: 0 };

  for (const feature of depth ? features : []) {
    const valueIn = (row: Row | undefined) => row?.features[feature] as number;
    const sorted = rows.toSorted((a, b) => valueIn(a) - valueIn(b));
    let [leftPull, leftStiffness] = [0, 0];
    for (const [at, row] of sorted.slice(0, -SHAPE.leafRows).entries()) {
      leftPull += row.pull;
      leftStiffness += row.stiffness;
      if (at + 1 < SHAPE.leafRows || valueIn(row) === valueIn(sorted[at + 1])) continue;
      const [left, right] = [stepOf(leftPull, leftStiffness), stepOf(pull - leftPull, stiffness - leftStiffness)];
      const gain = gainOf(leftPull, leftStiffness) + gainOf(pull - leftPull, stiffness - leftStiffness);
      const threshold = (valueIn(row) + valueIn(sorted[at + 1])) / 2;
      if (left < right && gain > best.gain) best = { gain, feature, threshold, middle: (left + right) / 2 };
    }
  }
  const { feature, threshold, middle } = best;
  if (feature < 0) return Number((SHAPE.rate * stepOf(pull, stiffness)).toFixed(4));
  const side = (isLow: boolean) => rows.filter((row) => (row.features[feature] as number) <= threshold === isLow);
  const atMost = grow(side(true), features, depth - 1, [low, middle]);
  return [feature, Number(threshold.toFixed(4)), atMost, grow(side(false), features, depth - 1, [middle, high])];
}
