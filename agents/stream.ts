import { FactmendError } from '../domain/errors.ts';
import type { Report } from '../domain/report.ts';
import { LIMITS } from '../domain/request.ts';
import type { Chunks, StreamEvent, StreamRequest } from '../domain/stream.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import { createStepper, type LiveStep } from '../tools/text/split-steps.ts';
import { type Live, type OrchestrateOptions, orchestrate, type Task } from './orchestrate.ts';

/** Runs the orchestrator on an answer that is still being written. */
export async function* orchestrateStream(
  task: Task,
  { text: chunks, ...request }: StreamRequest,
  options: OrchestrateOptions,
  live: Omit<Live, 'steps'>,
): AsyncGenerator<StreamEvent<Report>> {
  const stepper = createStepper(request);
  const coming = (async function* (): AsyncGenerator<LiveStep> {
    for await (const { chunk, since } of readAhead(chunks, options.signal))
      for (const step of chunk === undefined ? stepper.finish() : stepper.push(chunk)) yield { ...step, since };
  })();

  // The work needs the answer's language. Reasoning and code before its first prose need not wait for that.
  const first: LiveStep[] = [];
  let step: LiveStep = (await coming.next()).value;
  for (; !step.language; step = (await coming.next()).value) {
    first.push({ ...step, text: '' });
    yield { type: 'text', text: sliceOf(step.text, step) };
  }
  const { text, language } = step;
  const steps = (async function* () {
    yield* [...first.map((early) => ({ ...early, text })), step];
    yield* coming;
  })();

  let sent = first.length;
  for await (const event of orchestrate(task, { ...request, text: '', language }, options, { ...live, steps })) {
    if (event.type === 'progress' || (event.type === 'text' && (sent-- > 0 || !event.text))) continue;
    yield event;
  }
}

/** Takes chunks as they come, whatever the checker is doing, and notes when. The last has no text. */
async function* readAhead(chunks: Chunks, signal: AbortSignal | undefined) {
  const iterator = iterate(typeof chunks === 'string' ? [chunks] : chunks);
  let arrived: ({ chunk: string | undefined; since: number } | { error: unknown })[] = [];
  let wake = () => {};
  const close = () => void Promise.resolve(iterator.return?.()).catch(() => {});
  signal?.addEventListener('abort', close);

  void (async () => {
    try {
      for (let length = 0, isOver = false; !isOver && !signal?.aborted; wake()) {
        const { done = false, value } = await iterator.next();
        if (!done) length += lengthOf(value);
        if (length > LIMITS.text) throw new FactmendError('too-large', `The text is over ${LIMITS.text} characters.`);
        arrived.push({ chunk: done ? undefined : value, since: performance.now() });
        isOver = done;
      }
    } catch (error) {
      arrived.push({ error });
      close();
      wake();
    }
  })();

  for (;;) {
    if (!arrived.length)
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    const batch = arrived;
    arrived = [];
    for (const next of batch) {
      if ('error' in next) throw next.error;
      yield next;
      if (next.chunk === undefined) return;
    }
  }
}

function iterate(chunks: Exclude<Chunks, string>): AsyncIterator<string> | Iterator<string> {
  // A stream's own iterator would put off its cancellation until the next chunk.
  if (chunks instanceof ReadableStream) {
    const reader = chunks.getReader();
    const cancel = async () => ({ done: true, value: await reader.cancel() }) as const;
    return { next: () => reader.read() as Promise<IteratorResult<string>>, return: cancel };
  }
  if (Symbol.asyncIterator in Object(chunks)) return (chunks as AsyncIterable<string>)[Symbol.asyncIterator]();
  if (Symbol.iterator in Object(chunks)) return (chunks as Iterable<string>)[Symbol.iterator]();
  throw new FactmendError('invalid-input', 'Invalid request: text: expected a string, or an iterable of strings');
}

function lengthOf(chunk: unknown): number {
  if (typeof chunk === 'string') return chunk.length;
  throw new FactmendError('invalid-input', "Each chunk must be a string; decode bytes, and take a delta's text.");
}
