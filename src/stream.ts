import type { OrchestrateOptions } from '../agents/orchestrate.ts';
import { orchestrateStream } from '../agents/stream.ts';
import { FactmendError, parseInput } from '../domain/errors.ts';
import { type Request, requestSchema } from '../domain/request.ts';
import { deadlineSchema, type StreamEvent, type StreamOptions, type StreamRequest } from '../domain/stream.ts';

/** Validates a stream's request, and runs it. */
export async function* stream(
  given: StreamRequest,
  { mends = true, oversight, ...rest }: StreamOptions,
  portsFor: (request: Request) => Promise<OrchestrateOptions>,
): AsyncGenerator<StreamEvent> {
  const live = { oversight, deadline: parseInput(deadlineSchema, rest, 'options') };
  const request = parseInput(requestSchema, { ...given, text: '' }, 'request');
  if (request.neutral) throw new FactmendError('invalid-input', 'A stream uses no LLM, so it cannot be `neutral`.');
  const ports = await portsFor(request);
  const events = orchestrateStream(mends ? 'repair' : 'check', { ...request, text: given.text }, ports, live);
  yield* events as AsyncGenerator<StreamEvent>;
}
