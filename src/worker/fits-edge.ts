import { evidenceNamedBy, requestSchema } from '../../domain/request.ts';
import { objectOf } from '../chat/content.ts';
import { GROUNDEDNESS_ROUTE } from '../http/groundedness.ts';
import { TIMEOUT_HEADER } from '../http/own-headers.ts';
import { readLines, STREAM_ROUTE } from '../http/stream-route.ts';

/** The requests that an instance is serving share 128 MB, and each has a limit on CPU time and on subrequests. */
const EDGE_BYTES = 128 * 2 ** 10;

/** Whether a request is small, and has no evidence but its own sources. It leaves the body unread. */
export async function fitsEdge(request: Request): Promise<boolean> {
  const { pathname } = new URL(request.url);
  if (request.method !== 'POST' || !request.body) return false;
  // It is the node that keeps such a deadline.
  if (request.headers.has(TIMEOUT_HEADER)) return false;
  if (pathname === STREAM_ROUTE.path) return hasOnlySources(firstLineOf(request));
  // A body of unknown length may be of any.
  if (!(Number(request.headers.get('content-length') ?? Infinity) <= EDGE_BYTES)) return false;
  if (pathname === '/v1/check' || pathname === '/v1/repair') return hasOnlySources(request.clone().json());
  return pathname === GROUNDEDNESS_ROUTE.path;
}

/** The node words what is wrong with a request that cannot be read. */
async function hasOnlySources(body: Promise<unknown>): Promise<boolean> {
  const { deadlineMs, onDeadline, ...fields } = objectOf(await body.catch(() => undefined));
  const { data } = requestSchema.safeParse({ text: '', ...fields });
  return evidenceNamedBy(data ?? {})?.every((kind) => kind === 'sources') ?? false;
}

async function firstLineOf(request: Request): Promise<unknown> {
  const lines = readLines(request.clone().body as ReadableStream<Uint8Array>, EDGE_BYTES);
  const { value } = await lines.next();
  // This settles only when the other copy of the body has ended.
  lines.return(undefined).catch(() => {});
  return value;
}
