import { parseInput } from '../../domain/errors.ts';
import type { CheckEvent } from '../../domain/events.ts';
import type { Report } from '../../domain/report.ts';
import { TASK_NAMES, TASKS, type TaskName } from '../../domain/tasks.ts';
import type { CallOptions, Factmend } from '../create-factmend.ts';
import { untilAborted } from '../until-aborted.ts';
import type { Lanes } from './lanes.ts';

/** What an admitted request may use. */
export interface Allowance {
  lanes: Lanes;
  /** Fires when the client leaves, the deadline passes or the server stops. */
  signal: AbortSignal;
  /** Of its body. */
  bytes(): number;
  /** For work that takes no slot, and so counts only while it waits for a model. */
  onBusy(isBusy: boolean): void;
  onVerdict(verdict: Report['verdict']): void;
}

/** The library as one request has it. Every route works through this, so none needs to know of the queue. */
export function limitWork(factmend: Factmend, { lanes, signal, bytes, onBusy, onVerdict }: Allowance): Factmend {
  const signalsOf = (options?: CallOptions) => [signal, ...(options?.signal ? [options.signal] : [])];

  /** A mistake is refused now, and not after its wait. */
  const sizeOf = (task: TaskName, request: unknown) => parseInput(TASKS[task].request, request, 'request').text.length;

  function inSlot<Step>(
    size: number,
    options: CallOptions | undefined,
    start: (signal: AbortSignal) => AsyncIterable<Step>,
  ) {
    const lane = lanes.choose(size, bytes());
    return untilAborted(signalsOf(options), async function* (own) {
      await lane.take(own);
      yield* start(own);
    });
  }

  async function once<Result>(
    size: number,
    options: CallOptions | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ) {
    // Leaving the loop frees the slot.
    for await (const result of inSlot(size, options, async function* (own) {
      yield await work(own);
    }))
      return result;
    throw new Error('The work ended without a result.');
  }

  async function* counted<Event extends { type: string }>(events: AsyncIterable<Event>) {
    for await (const event of events) {
      if (event.type === 'report') onVerdict((event as Event & Extract<CheckEvent, { type: 'report' }>).report.verdict);
      yield event;
    }
  }

  const tasks = TASK_NAMES.map((task) => [
    task,
    async (request: never, options?: CallOptions) => {
      const work = (own: AbortSignal): Promise<object> => factmend[task](request, { ...options, signal: own });
      const result = await once(sizeOf(task, request), options, work);
      if ('verdict' in result) onVerdict((result as Report).verdict);
      return result;
    },
  ]);

  const { corpus, factChecks, graph } = factmend;
  return {
    ...factmend,
    ...(Object.fromEntries(tasks) as Pick<Factmend, TaskName>),
    events: (task, request, options) =>
      counted(
        inSlot(sizeOf(task, request), options, (own) => factmend.events(task, request, { ...options, signal: own })),
      ),
    // A stream goes at its writer's pace, so it would hold a slot idle.
    stream: ((request, options) =>
      counted(
        untilAborted(signalsOf(options), (own) =>
          factmend.stream(request, { ...options, onBusy, signal: own })[Symbol.asyncIterator](),
        ),
      )) as Factmend['stream'],
    corpus: {
      ...corpus,
      put: (content, options) => once(0, options, (own) => corpus.put(content, { ...options, signal: own })),
    },
    factChecks: {
      ...factChecks,
      put: (content, options) => once(0, options, (own) => factChecks.put(content, { ...options, signal: own })),
    },
    graph: { ...graph, put: (content, options) => once(0, undefined, () => graph.put(content, options)) },
  };
}
