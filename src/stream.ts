import type { Live, OrchestrateOptions, Task } from '../agents/orchestrate.ts';
import { orchestrateStream } from '../agents/stream.ts';
import { parseInput } from '../domain/errors.ts';
import type { Report } from '../domain/report.ts';
import { type Request, requestSchema } from '../domain/request.ts';
import { type Deadline, deadlineSchema, type StreamEvent, type StreamRequest } from '../domain/stream.ts';

export type PortsFor = (request: Request) => Promise<OrchestrateOptions>;

/** Validates a stream's request, and runs it. */
export async function* runStream(
  task: Task,
  given: StreamRequest,
  { oversight, ...deadline }: Deadline & Pick<Live, 'oversight'>,
  portsFor: PortsFor,
): AsyncGenerator<StreamEvent<Report>> {
  const live = { oversight, deadline: parseInput(deadlineSchema, deadline, 'options') };
  const request = parseInput(requestSchema, { ...given, text: '' }, 'request');
  yield* orchestrateStream(task, { ...request, text: given.text }, await portsFor(request), live);
}

export function stream(request: StreamRequest, { deadlineMs, onDeadline }: Deadline, portsFor: PortsFor) {
  return runStream('repair', request, { deadlineMs, onDeadline }, portsFor) as AsyncGenerator<StreamEvent>;
}
