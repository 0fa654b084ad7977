import pLimit from 'p-limit';
import { messageOf } from '../domain/errors.ts';
import type { Report } from '../domain/report.ts';
import type { Request } from '../domain/request.ts';

export type Outcome =
  | { status: 'checked'; report: Report }
  /** At least one of its claims is. */
  | { status: 'unchecked'; report: Report; reason: string }
  | { status: 'failed'; report?: undefined; reason: string };

export interface RunOptions {
  run(request: Request): Promise<Report>;
  onStep?: ((done: number, total: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface RunSummary {
  records: number;
  unchecked: number;
  failed: number;
  /** Why the first unchecked or failed record is so. */
  firstProblem: string | null;
  /** Wall time, with a few answers in flight. */
  secondsPerAnswer: number;
}

/** Enough to keep the model busy while other answers are read or searched for. */
const IN_FLIGHT = 4;

/** Maps a few items at a time, in order. */
export function mapFew<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
  { onStep, signal }: Omit<RunOptions, 'run'>,
): Promise<Result[]> {
  const limit = pLimit(IN_FLIGHT);
  let done = 0;
  const results = limit.map(items, async (item) => {
    signal?.throwIfAborted();
    const result = await work(item);
    onStep?.(++done, items.length);
    return result;
  });
  return results.finally(limit.clearQueue);
}

/** Whatever goes wrong with a request is its own outcome; only an abort rejects. */
export async function runRequests(requests: Request[], options: RunOptions) {
  const started = performance.now();
  const outcomes = await mapFew(requests, (request) => options.run(request).then(classify, fail), options);
  options.signal?.throwIfAborted();
  const problems = outcomes.filter((outcome) => outcome.status !== 'checked');
  const summary: RunSummary = {
    records: outcomes.length,
    unchecked: problems.filter(({ status }) => status === 'unchecked').length,
    failed: problems.filter(({ status }) => status === 'failed').length,
    firstProblem: problems[0]?.reason ?? null,
    secondsPerAnswer: (performance.now() - started) / 1000 / (outcomes.length || 1),
  };
  return { outcomes, summary };
}

function classify(report: Report): Outcome {
  const unchecked = report.claims.find(({ verdict }) => verdict === 'unchecked');
  return unchecked ? { status: 'unchecked', report, reason: unchecked.reason } : { status: 'checked', report };
}

function fail(error: unknown): Outcome {
  return { status: 'failed', reason: messageOf(error) };
}
