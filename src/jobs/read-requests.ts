import { FactmendError } from '../../domain/errors.ts';
import { JOB_LIMITS, type JobLine, type Submission } from '../../domain/jobs.ts';
import { MAX_REQUEST_BYTES } from '../../domain/request.ts';
import { readJsonRecords } from '../../tools/documents/read-json-records.ts';
import { idOf } from '../cli/batch/run-line.ts';

/** Takes a list, or the bytes of JSON Lines. As in a batch, a request that is wrong gets its own error, later. */
export async function readRequests(given: unknown[] | AsyncIterable<Uint8Array>): Promise<Submission['lines']> {
  const lines: Submission['lines'] = [];
  for await (const line of Array.isArray(given)
    ? linesOf(given)
    : readJsonRecords(buffersOf(given), MAX_REQUEST_BYTES)) {
    if (lines.length === JOB_LIMITS.requests) {
      throw new FactmendError('too-large', `A job takes at most ${JOB_LIMITS.requests} requests. Split it up.`);
    }
    lines.push({ ...line, id: JSON.stringify(idOf(line, [])) });
  }
  if (lines.length) return lines;
  throw new FactmendError('invalid-input', 'The job is empty. Give at least one request, like {"text": "…"}.');
}

async function* buffersOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
}

function* linesOf(requests: unknown[]): Generator<JobLine> {
  for (const [index, request] of requests.entries())
    yield { number: index + 1, text: JSON.stringify(request), isListed: true };
}
