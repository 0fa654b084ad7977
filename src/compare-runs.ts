import { FactmendError, parseInput } from '../domain/errors.ts';
import { type MarkedAnswer, type SavedRun, savedRunSchema } from '../domain/saved-run.ts';
import { type Estimate, estimate, type Metrics } from '../tools/learning/scorers/estimate.ts';
import { ANSWER_METRICS } from '../tools/learning/scorers/score-answers.ts';
import { groupBy } from '../tools/lists/group-by.ts';

type Id = MarkedAnswer['id'];

interface Pair {
  group: string;
  before: MarkedAnswer;
  after: MarkedAnswer;
}

export interface Comparison {
  fingerprints: { before: string; after: string };
  /** How many answers were checked in both runs. Everything below covers only those. */
  paired: number;
  /** How many are left out: in one run only, or unchecked or failed in either. */
  unmatched: number;
  unchecked: number;
  /** The interval of a change comes from drawing the same groups for both runs. */
  metrics: Record<string, { before: number; after: number; change: Estimate }>;
  /** The answers that only the later run, or only the earlier one, was right to flag or to pass. */
  fixed: Id[];
  broken: Id[];
}

/** Sets two evaluations of the same labelled answers against each other, answer by answer. */
export function compareRuns(before: SavedRun, after: SavedRun): Comparison {
  const earlier = parseInput(savedRunSchema, before, 'earlier run');
  const later = parseInput(savedRunSchema, after, 'later run');
  const waiting = groupBy(earlier.results.toReversed(), ({ id }) => id);
  const matched = later.results.flatMap((after) => {
    const before = waiting.get(after.id)?.pop();
    return before ? [{ before, after }] : [];
  });
  if (!matched.length) throw otherAnswers('they have no id in common');

  const pairs = matched.flatMap(({ before, after }): Pair[] => {
    if (before.status !== 'checked' || after.status !== 'checked') return [];
    if (before.label !== after.label) throw otherAnswers(`${JSON.stringify(after.id)} has another label in each`);
    return [{ group: after.group, before, after }];
  });
  const isRight = ({ faulty, flagged }: MarkedAnswer) => faulty === flagged;
  const idsRightOnly = (right: 'before' | 'after', wrong: 'before' | 'after') =>
    pairs.filter((pair) => isRight(pair[right]) && !isRight(pair[wrong])).map(({ after }) => after.id);
  return {
    fingerprints: { before: earlier.fingerprint, after: later.fingerprint },
    paired: pairs.length,
    unmatched: earlier.results.length + later.results.length - 2 * matched.length,
    unchecked: matched.length - pairs.length,
    metrics: compareMetrics(pairs),
    fixed: idsRightOnly('after', 'before'),
    broken: idsRightOnly('before', 'after'),
  };
}

function compareMetrics(pairs: Pair[]): Comparison['metrics'] {
  const metrics: Comparison['metrics'] = {};
  for (const [name, metric] of Object.entries(ANSWER_METRICS)) {
    const measure = (some: readonly Pair[]) => {
      const [before, after] = [metric(some.map((pair) => pair.before)), metric(some.map((pair) => pair.after))];
      return before === null || after === null ? null : { before, after };
    };
    const difference: Metrics<Pair>[string] = (some) => {
      const values = measure(some);
      return values && values.after - values.before;
    };
    const values = measure(pairs);
    const change = values && estimate(pairs, { difference }).difference;
    if (values && change) metrics[name] = { ...values, change };
  }
  return metrics;
}

function otherAnswers(cause: string): FactmendError {
  return new FactmendError(
    'invalid-input',
    `The two runs are not of the same answers: ${cause}. Run both on one file.`,
  );
}
