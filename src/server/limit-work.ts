import { parseInput } from '../../domain/errors.ts';
import type { CheckEvent } from '../../domain/events.ts';
import type { Report } from '../../domain/report.ts';
import { TASK_NAMES, TASKS, type TaskName } from '../../domain/tasks.ts';
import type { CallOptions } from '../create-factmend.ts';
import type { Factmend } from '../factmend.ts';
import { raceAbort, untilAborted } from '../until-aborted.ts';
import type { Lanes } from './lanes.ts';

/** What an admitted request may use. */
export interface Allowance {
  lanes: Lanes;
  /** Fires when the client leaves, the deadline passes or the server stops. */
  signal: AbortSignal;
  /** Fires once the answer is out, or never will be. */
  ended: AbortSignal;
  /** Of its body. */
  bytes(): number;
  /** For work that takes no slot, and so counts only while it waits for a model. */
  onBusy(isBusy: boolean): void;
  onVerdict(verdict: Report['verdict']): void;
}

/** The library as one request has it. Every route works through this, so none needs to know of the queue. */
export function limitWork(factmend: Factmend, allowance: Allowance): Factmend {
  const { lanes, signal, ended, bytes, onBusy, onVerdict } = allowance;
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

  async function* counted<Event extends { type: string }>(events: AsyncIterable<Event>) {
    for await (const event of events) {
      if (event.type === 'report') onVerdict((event as Event & Extract<CheckEvent, { type: 'report' }>).report.verdict);
      yield event;
    }
  }

  const tasks = TASK_NAMES.map((task) => [
    task,
    async (request: never, options?: CallOptions) => {
      async function* work(own: AbortSignal): AsyncGenerator<object> {
        yield await factmend[task](request, { ...options, signal: own });
      }
      // Leaving the loop frees the slot.
      for await (const result of inSlot(sizeOf(task, request), options, work)) {
        if ('verdict' in result) onVerdict((result as Report).verdict);
        return result;
      }
    },
  ]);

  let taking: Promise<void> | undefined;
  /** An upload of many documents, or a Worker's batch, waits once and keeps its slot to the end. */
  const takeSlot = () => raceAbort([signal], () => (taking ??= lanes.choose(0, bytes()).take(ended)));
  function queued<Input extends unknown[], Result>(store: { put(...input: Input): Promise<Result> }) {
    return async (...input: Input) => {
      await takeSlot();
      return store.put(...input);
    };
  }

  const { corpus, factChecks, graph } = factmend;
  return {
    ...factmend,
    ...(Object.fromEntries(tasks) as Pick<Factmend, TaskName>),
    events: (task, request, options) =>
      counted(
        inSlot(sizeOf(task, request), options, (own) => factmend.events(task, request, { ...options, signal: own })),
      ),
    infer: (work, options) => takeSlot().then(() => factmend.infer(work, options)),
    // A stream goes at its writer's pace, so it would hold a slot idle.
    stream: ((request, options) =>
      counted(
        untilAborted(signalsOf(options), (own) =>
          factmend.stream(request, { ...options, onBusy, signal: own })[Symbol.asyncIterator](),
        ),
      )) as Factmend['stream'],
    corpus: { ...corpus, put: queued(corpus) },
    factChecks: { ...factChecks, put: queued(factChecks) },
    graph: { ...graph, put: queued(graph) },
  };
}
