import { type OrchestrateOptions, orchestrate, type Task } from '../agents/orchestrate.ts';
import { parseInput } from '../domain/errors.ts';
import type { CheckEvent } from '../domain/events.ts';
import type { Inference } from '../domain/inference.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { CheckerSettings } from '../domain/remote-inference.ts';
import type { RepairReport, Report } from '../domain/report.ts';
import { type EvidenceKind, type Request, requestSchema } from '../domain/request.ts';
import type { StreamEvent, StreamOptions, StreamRequest } from '../domain/stream.ts';
import { tracing } from './tracing.ts';
import { untilAborted } from './until-aborted.ts';

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** Stands in for the `evidence` setting in this call to `check`, `repair` or `events`. */
  defaultEvidence?: EvidenceKind[] | undefined;
  /** Whether it leaves the models to other calls while any are waiting, but for one turn in ten. Default: false. */
  background?: boolean | undefined;
  /** Told when the call begins to wait for a model, and when it no longer does. A stream does so many times. */
  onBusy?: ((isBusy: boolean) => void) | undefined;
}

/** The tasks that the agents carry out. */
export interface Checker {
  check(request: Request, options?: CallOptions): Promise<Report>;
  repair(request: Request, options?: CallOptions): Promise<RepairReport>;
  /** The work of `check` or `repair` as it happens. The last event holds the report. */
  events(task: Task, request: Request, options?: CallOptions): AsyncIterable<CheckEvent>;
  /** Repairs an answer as it is written, and releases it sentence by sentence. The last event holds the report. */
  stream(request: StreamRequest, options?: CallOptions & StreamOptions & { mends?: true }): AsyncIterable<StreamEvent>;
  stream(request: StreamRequest, options: CallOptions & StreamOptions): AsyncIterable<StreamEvent<Report>>;
}

export type EvidencePorts = Pick<OrchestrateOptions, 'outside' | 'graph' | 'defaultEvidence' | 'findPrecedents'>;

export interface CheckerParts {
  settings: CheckerSettings;
  inferenceFor(signal: AbortSignal): Inference;
  evidenceFor(request: Request, signal: AbortSignal, usual?: EvidenceKind[]): Promise<EvidencePorts>;
  llm?: OpenLlm | undefined;
  /** The signals that end a call: the caller's, and any of the owner's. */
  signalsOf(signal?: AbortSignal): AbortSignal[];
  /** Gives the function that runs each step of one call. */
  stepperFor?(options: CallOptions): <Result>(step: () => Result) => Result;
}

/** Runs the agents on the parts that it is given. It imports nothing of Node's, since the Worker runs it too. */
export function createChecker(parts: CheckerParts): Checker {
  const { settings, inferenceFor, evidenceFor, llm, signalsOf, stepperFor } = parts;

  async function portsFor(
    request: Request,
    signal: AbortSignal,
    usual?: EvidenceKind[],
    rewords = false,
  ): Promise<OrchestrateOptions> {
    const inference = inferenceFor(signal);
    return {
      ...inference,
      ...(await tracing(inference)),
      ...(await evidenceFor(request, signal, usual)),
      findManipulation: settings.manipulation || rewords ? inference.findManipulation : undefined,
      llm,
      preferences: settings,
      strictness: settings.strictness,
      asOf: request.asOf,
      unsupported: request.unsupported ?? settings.unsupported,
      cite: request.cite ?? settings.cite,
      signal,
    };
  }

  function iterate<Event>(options: CallOptions, start: (signal: AbortSignal) => AsyncIterator<Event>) {
    return untilAborted(signalsOf(options.signal), (signal) => {
      const [steps, run] = [start(signal), stepperFor?.({ ...options, signal })];
      return run ? { next: () => run(() => steps.next()) } : steps;
    });
  }

  function events(task: Task, given: Request, options: CallOptions = {}): AsyncGenerator<CheckEvent> {
    return iterate(options, async function* (signal) {
      const request = parseInput(requestSchema, given, 'request');
      const rewords = task === 'repair' && (request.neutral ?? settings.neutral);
      const steps = rewords ? (await import('../agents/repair-neutrally.ts')).repairNeutrally : orchestrate;
      yield* steps(task, request, await portsFor(request, signal, options.defaultEvidence, rewords));
    });
  }

  async function run(task: Task, request: Request, options?: CallOptions): Promise<Report> {
    for await (const event of events(task, request, options)) if (event.type === 'report') return event.report;
    throw new Error('The orchestrator ended without a report.');
  }

  return {
    check: (request, options) => run('check', request, options),
    repair: (request, options) => run('repair', request, options) as Promise<RepairReport>,
    events,
    stream: (request: StreamRequest, options: CallOptions & StreamOptions = {}) =>
      iterate(options, async function* (signal) {
        yield* (await import('./stream.ts')).stream(request, options, (valid) => portsFor(valid, signal));
      }),
  };
}
