import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { FactmendError } from '../../domain/errors.ts';
import type { Report } from '../../domain/report.ts';
import { MAX_REQUEST_BYTES } from '../../domain/request.ts';
import type { ServerSettings } from '../../domain/server-settings.ts';
import type { AppEnv } from '../http/app-env.ts';
import { TIMEOUT_HEADER } from '../http/own-headers.ts';
import { raceAbort } from '../until-aborted.ts';
import { createLanes } from './lanes.ts';
import { limitWork } from './limit-work.ts';

export type NodeEnv = AppEnv & { Bindings: HttpBindings };
export type Admission = ReturnType<typeof createAdmission>;

type Limits = Pick<ServerSettings, 'slots' | 'maxRequests' | 'maxStreams' | 'maxMegabytes' | 'requestSeconds'>;

/** A request, from its headers until its answer is out. */
interface Ticket {
  isStream: boolean;
  /** How many places in the queue it takes now. */
  places: number;
  bytes: number;
  stop: AbortController;
}

/** These spend most of their time waiting for a writer or an upstream. */
const STREAMS = ['/v1/stream', '/v1/chat/completions', '/v1/responses'];
/** Bodies up to this size are bounded by their number, so that large ones cannot lock them out. */
const SMALL_BODY = 64_000;
/** A stream that has begun may send this much more, as the longest answer takes, though the budget be full. */
const STREAMED_BYTES = 1e6;
/** A client that does not read that its deadline has passed is cut off, or it would keep its slot. */
const UNREAD_MS = 5000;

const busy = (cause: string) => new FactmendError('busy', `${cause} Try again soon.`);
const stopping = () => busy('The server is stopping.');

/** Admits a request that has a body, or refuses it before the body is read, and ends it at its deadline. */
export function createAdmission(limits: Limits, onVerdict: (verdict: Report['verdict']) => void) {
  const lanes = createLanes(limits);
  const tickets = new Set<Ticket>();
  let isDraining = false;

  function load() {
    const total = { places: 0, streams: 0, bytes: 0 };
    for (const { places, isStream, bytes } of tickets) {
      total.places += places;
      total.streams += Number(isStream);
      total.bytes += bytes > SMALL_BODY ? bytes : 0;
    }
    return total;
  }

  /** One body may be larger than the whole budget, or it could never be served. */
  function reserve(ticket: Ticket, bytes: number): void {
    if (bytes <= ticket.bytes) return;
    ticket.bytes = 0;
    const others = bytes > SMALL_BODY ? load().bytes : 0;
    if (others && others + bytes > limits.maxMegabytes * 1e6)
      throw busy('The queue has no room for a body this large (see --max-megabytes).');
    ticket.bytes = bytes;
  }

  function admit(isStream: boolean, declaredBytes: number): Ticket {
    const { places, streams } = load();
    if (isDraining) throw stopping();
    if (places >= limits.maxRequests) throw busy('The queue is full.');
    if (isStream && streams >= limits.maxStreams) throw busy('Too many streams are open.');
    const ticket = { isStream, places: isStream ? 0 : 1, bytes: 0, stop: new AbortController() };
    // A body past the limit is for its route to refuse, and no retry would help it.
    if (declaredBytes <= MAX_REQUEST_BYTES) reserve(ticket, declaredBytes);
    setMaxListeners(0, ticket.stop.signal);
    tickets.add(ticket);
    return ticket;
  }

  /** The same request with the ticket's signal, and with its body counted as it is read. */
  function metered(raw: Request, ticket: Ticket, hasBegun: () => boolean): Request {
    const { signal } = ticket.stop;
    let read = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        read += chunk.length;
        try {
          reserve(ticket, hasBegun() ? read - STREAMED_BYTES : read);
          controller.enqueue(chunk);
        } catch (error) {
          ticket.stop.abort(error);
        }
      },
      start: (controller) => signal.addEventListener('abort', () => controller.error(signal.reason)),
    });
    // To cancel the body would cut the connection before the refusal is out.
    const body = raw.body?.pipeThrough(meter, { preventCancel: true }) ?? null;
    return new Request(raw.url, { method: raw.method, headers: raw.headers, body, signal, duplex: 'half' });
  }

  function secondsFor(asked: string | undefined, isStream: boolean): number | undefined {
    if (asked === undefined) return isStream ? undefined : limits.requestSeconds;
    if (Number(asked) > 0) return Math.min(Number(asked), limits.requestSeconds);
    throw new FactmendError('invalid-input', `Invalid ${TIMEOUT_HEADER}: expected a number of seconds above 0.`);
  }

  const middleware: MiddlewareHandler<NodeEnv> = async (context, next) => {
    const { req, env } = context;
    const declaredBytes = Number(req.header('content-length') ?? 0);
    // No route takes TRACE, and no Request can be made with it.
    if (req.method === 'TRACE' || (!declaredBytes && !req.header('transfer-encoding'))) return next();
    // The client has left, and the event that would free its ticket has passed.
    if (env.incoming.socket.destroyed) return context.body(null, 400);
    const isStream = STREAMS.includes(req.path);
    const seconds = secondsFor(req.header(TIMEOUT_HEADER), isStream);
    const ticket = admit(isStream, declaredBytes);
    const { signal } = ticket.stop;

    const late = `The request was not done within its deadline of ${seconds} s. Send less, or submit it as a job.`;
    const expire = () => {
      ticket.stop.abort(new FactmendError('deadline', late));
      timer = setTimeout(() => env.outgoing.destroy(), UNREAD_MS);
    };
    let timer = seconds && setTimeout(expire, seconds * 1000);
    const ended = new AbortController();
    const held = new Set<Request>();
    env.outgoing.once('close', () => {
      clearTimeout(timer);
      tickets.delete(ticket);
      if (!env.outgoing.writableFinished) ticket.stop.abort();
      ended.abort();
      held.clear();
    });
    req.raw = metered(req.raw, ticket, () => env.outgoing.headersSent);
    // A Request follows its signal only while something holds it, and a later middleware may replace this one.
    held.add(req.raw);

    const onBusy = (isBusy: boolean) => {
      ticket.places += isBusy ? 1 : -1;
    };
    const allowance = { lanes, signal, ended: ended.signal, bytes: () => ticket.bytes, onBusy, onVerdict };
    context.set('factmend', limitWork(context.var.factmend, allowance));
    // Not every route heeds the signal, as when its store is silent, nor passes the reason on.
    await raceAbort([signal], next);
    signal.throwIfAborted();
  };

  async function emptied(ms: number): Promise<void> {
    for (const end = performance.now() + ms; tickets.size && performance.now() < end; ) await sleep(20);
  }

  return {
    middleware,
    load,
    lanes: lanes.all,
    /** Refuses new requests, and gives those in flight some seconds. The rest are told to try again. */
    async drain(seconds: number): Promise<void> {
      isDraining = true;
      await emptied(seconds * 1000);
      for (const { stop } of tickets) stop.abort(stopping());
      await emptied(500);
    },
  };
}
