import { FactmendError } from '../../../domain/errors.ts';
import { createPace, type PaceLimits } from './create-pace.ts';
import { readBody } from './read-body.ts';
import { withDeadline } from './with-deadline.ts';

export interface ClientOptions {
  fetch: typeof fetch;
  userAgent: string;
  /** For one request, its body included. Default 20,000. */
  timeoutMs?: number | undefined;
}

export interface Service extends PaceLimits {
  /** As it opens a sentence: "The wiki". */
  name: string;
  /** The fixes for a wrong address, and for HTTP 429. */
  checkAddress: string;
  slowDown: string;
}

export interface Failure {
  problem: string;
  fix: string;
  /** `busy` is worth another attempt; `refused` says nothing about other requests. */
  kind: 'busy' | 'down' | 'refused';
  waitMs?: number | undefined;
  cause?: unknown;
}

export interface Call<Reply> {
  address: URL;
  init?: { method: 'POST'; headers: Record<string, string>; body: string };
  /** Reads the replies that are particular to the service; undefined leaves one to the general rules. */
  read(status: number, json: unknown): { reply: Reply } | Failure | undefined;
  signal?: AbortSignal | undefined;
}

export const TRY_LATER = 'Try again later, or give sources.';

const ATTEMPTS = 3;
const BACKOFF_MS = 250;
/** For a 429 that names no time. */
const SLOW_DOWN_MS = 5000;
/** Long enough for a limit per minute to pass. Asked to wait longer, we report the service as unavailable. */
const MAX_WAIT_MS = 65_000;
const MAX_REST_MS = 600_000;
/** MediaWiki itself continues a result at 8 MiB. */
const MAX_REPLY_BYTES = 16 * 2 ** 20;

/** Calls a JSON API that the operator named, within its limits. Every failure is a `source-unavailable` error. */
export function createServiceCaller(service: Service, { fetch, userAgent, timeoutMs = 20_000 }: ClientOptions) {
  const pace = createPace(service);
  /** By address: until when requests fail at once. */
  const outages = new Map<string, { until: number; error: FactmendError }>();

  async function attempt<Reply>({ address, init, read, signal }: Call<Reply>): Promise<{ reply: Reply } | Failure> {
    const headers = { 'user-agent': userAgent, accept: 'application/json', ...init?.headers };
    const fix = service.checkAddress;
    let response: Response;
    let body: Buffer | undefined;
    try {
      [response, body] = await withDeadline(timeoutMs, signal, async (signal) => {
        const response = await fetch(address, { ...init, headers, signal });
        return [response, await readBody(response.body, MAX_REPLY_BYTES)] as const;
      });
    } catch (cause) {
      signal?.throwIfAborted();
      if ((cause as Error).name === 'TimeoutError')
        return { kind: 'down', problem: `it did not answer in ${timeoutMs / 1000} s`, fix: TRY_LATER };
      const code = String((cause as { cause?: { code?: string } }).cause?.code ?? 'network error');
      const kind = /RESET|SOCKET/.test(code) ? 'busy' : 'down';
      return { kind, problem: `the connection failed (${code})`, fix, cause };
    }
    if (!body) return { kind: 'refused', problem: 'its reply is over 16 MiB', fix };
    const { status } = response;
    const waitMs = readRetryAfter(response.headers.get('retry-after'));
    const own = read(status, parseJson(body));
    if (own) return { waitMs, ...own };
    const problem = `it answered HTTP ${status}`;
    if (status === 429) return { kind: 'busy', problem, fix: service.slowDown, waitMs: waitMs ?? SLOW_DOWN_MS };
    if (status >= 500) return { kind: 'busy', problem, fix: TRY_LATER, waitMs };
    return { kind: 'refused', problem: response.ok ? "its reply is not the API's" : problem, fix };
  }

  return <Reply>(call: Call<Reply>): Promise<Reply> =>
    pace.limit(async () => {
      const place = call.address.origin + call.address.pathname;
      let spentMs = 0;
      for (let count = 1; ; count++) {
        const outage = outages.get(place);
        if (outage && outage.until > Date.now()) throw outage.error;
        await pace.turn(call.signal);
        const started = Date.now();
        const outcome = await attempt(call);
        if ('reply' in outcome) return outcome.reply;
        const { kind, problem, fix, cause, waitMs = 0 } = outcome;
        const pauseMs = Math.max(waitMs, BACKOFF_MS * count);
        spentMs += Date.now() - started;
        if (kind === 'busy' && count < ATTEMPTS && waitMs <= MAX_WAIT_MS) {
          pace.hold(pauseMs);
          spentMs += pauseMs;
          continue;
        }
        const wait = waitMs > MAX_WAIT_MS ? ` and asks us to wait ${Math.ceil(waitMs / 1000)} s` : '';
        const message = `${service.name} at ${place} is unavailable: ${problem}${wait}. ${fix}`;
        const error = new FactmendError('source-unavailable', message, { cause });
        // The slower the failure, the longer other claims are spared it; an instant one is simply tried again.
        const until = Date.now() + Math.min(MAX_REST_MS, Math.max(waitMs, 2 * spentMs));
        if (kind !== 'refused') outages.set(place, { until, error });
        throw error;
      }
    });
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

/** The header holds seconds or a date. */
function readRetryAfter(header: string | null): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return ms >= 0 ? ms : undefined;
}
