import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { CheckEvent } from '../../../domain/events.ts';
import type { Request } from '../../../domain/request.ts';
import { askForKey, currentKey } from './key.ts';

/** The server did not answer, or stopped before it had finished. */
export class Unreachable extends Error {
  constructor() {
    super('The factmend server is not answering.');
  }
}

/** What a proxy says when the server behind it is down. */
const GATEWAY = [502, 503, 504];

async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const key = currentKey();
  // Not `Authorization`, which a proxy's own login may need.
  const headers = { ...init.headers, ...(key && { 'x-api-key': key }) };
  // The app may be mounted under any path.
  const response = await fetch(`${location.pathname.replace(/\/$/, '')}/${path}`, { ...init, headers }).catch(
    () => undefined,
  );
  if (response?.ok) return response;
  const { code, message } = (await response?.json().catch(() => undefined))?.error ?? {};
  if (code === 'unauthorized') return askForKey(key).then(() => call(path, init));
  if (!response || (!message && GATEWAY.includes(response.status))) throw new Unreachable();
  throw new Error(message ?? `The server answered with status ${response.status}.`);
}

const asJson = (body: unknown, accept = 'application/json') => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', accept },
  body: JSON.stringify(body),
});

export const get = async <Result>(path: string): Promise<Result> => (await call(path)).json();

let posts = 0;
/** Whether a task is under way, which may be fetching a model. */
export const isWaiting = () => posts > 0;

export async function post<Result>(path: string, body: unknown): Promise<Result> {
  posts++;
  return (await call(path, asJson(body)).finally(() => posts--)).json();
}

export async function readOnServer(file: File): Promise<{ text: string; note?: string }> {
  const init = { method: 'POST', headers: { 'content-type': 'application/octet-stream' }, body: file };
  return (await call(`page/read?${new URLSearchParams({ name: file.name })}`, init)).json();
}

/** Ends with the report, or rejects. */
export async function* repairEvents(request: Request, signal: AbortSignal): AsyncGenerator<CheckEvent> {
  const { body } = await call('v1/repair', { ...asJson(request, 'text/event-stream'), signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (;;) {
    const message = await reader?.read().catch(() => undefined);
    if (!message?.value) throw new Unreachable();
    const event = JSON.parse(message.value.data);
    if (event.type === 'error') throw new Error(event.error.message);
    yield event;
    if (event.type === 'report') return;
  }
}
