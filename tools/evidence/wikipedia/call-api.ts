import pLimit from 'p-limit';
import type { z } from 'zod';
import { FactmendError } from '../../../domain/errors.ts';

export interface WikiOptions {
  /** The address of api.php; {language} stands for the claim's language. */
  url: string;
  /** The operator's e-mail address or site, for the User-Agent. */
  contact?: string | undefined;
  version: string;
  fetch: typeof fetch;
  /** For one request, its body included. Default 10,000. */
  timeoutMs?: number | undefined;
}

export type CallApi = <Reply>(url: string, query: Record<string, string>, schema: z.ZodType<Reply>) => Promise<Reply>;

/** Wikimedia's limit for one client, over all its wikis. */
const CONCURRENCY = 3;
const ATTEMPTS = 3;
const BACKOFF_MS = 250;
/** Asked to wait longer than this, we report the wiki as unavailable instead. */
const MAX_WAIT_MS = 15_000;
const MAX_REST_MS = 600_000;
/** MediaWiki itself continues a result at 8 MiB. */
const MAX_REPLY_BYTES = 16 * 2 ** 20;
const BUSY_CODES = /^(?:maxlag|ratelimited|readonly|internal_api_error_DB|cirrussearch-(?:too-busy|backend))/;

const CHECK_ADDRESS = "Check that wikipediaUrl (--wikipedia-url) is the address of a wiki's api.php, or give sources.";
const TRY_LATER = 'Try again later, or give sources.';
const SET_CONTACT = 'Set contact (--contact) to your e-mail address or site, for which Wikimedia allows more requests.';

interface Failure {
  problem: string;
  fix: string;
  /** `busy` is worth another attempt; `refused` says nothing about other requests. */
  kind: 'busy' | 'down' | 'refused';
  waitMs?: number | undefined;
  cause?: unknown;
}

/** Makes `action=query` requests within Wikimedia's rules. Every failure is a `source-unavailable` error. */
export function createApiCaller({ contact, version, fetch, timeoutMs = 10_000 }: WikiOptions): CallApi {
  const limit = pLimit(CONCURRENCY);
  const agent = `factmend/${version}${contact ? ` (${contact})` : ''}`.replace(/[^ -~]+/g, encodeURIComponent);
  const slowDown = contact ? TRY_LATER : SET_CONTACT;
  /** By wiki: until when no request is sent, and whether those that come meanwhile wait or fail. */
  const pauses = new Map<string, { until: number; error?: FactmendError }>();

  async function attempt<Reply>(address: URL, schema: z.ZodType<Reply>): Promise<{ reply: Reply } | Failure> {
    const signal = AbortSignal.timeout(timeoutMs);
    let response: Response;
    let body: string | undefined;
    try {
      response = await fetch(address, { headers: { 'user-agent': agent, accept: 'application/json' }, signal });
      body = await readBody(response);
    } catch (cause) {
      if (signal.aborted)
        return { kind: 'down', problem: `it did not answer in ${timeoutMs / 1000} s`, fix: TRY_LATER };
      const code = String((cause as { cause?: { code?: string } }).cause?.code ?? 'network error');
      const kind = /RESET|SOCKET/.test(code) ? 'busy' : 'down';
      return { kind, problem: `the connection failed (${code})`, fix: CHECK_ADDRESS, cause };
    }
    const { status } = response;
    const waitMs = readRetryAfter(response.headers.get('retry-after'));
    if (status === 429) return { kind: 'busy', problem: 'it limits our requests (HTTP 429)', fix: slowDown, waitMs };
    if (status >= 500) return { kind: 'busy', problem: `it answered HTTP ${status}`, fix: TRY_LATER, waitMs };
    const fix = status === 403 && !contact ? SET_CONTACT : CHECK_ADDRESS;
    if (!response.ok) return { kind: 'refused', problem: `it answered HTTP ${status}`, fix };
    if (body === undefined) return { kind: 'refused', problem: 'its reply is over 16 MiB', fix };

    const json = parseJson(body);
    // Only the code is shown, since the message may repeat the search.
    const code = json?.error?.code;
    if (code !== undefined) {
      const problem = `its API gave the error "${String(code).slice(0, 60)}"`;
      if (BUSY_CODES.test(code))
        return { kind: 'busy', problem, fix: code === 'ratelimited' ? slowDown : TRY_LATER, waitMs };
      return { kind: 'refused', problem, fix: 'Use a wiki that anyone may read and search, or give sources.' };
    }
    const parsed = schema.safeParse(json);
    return parsed.success
      ? { reply: parsed.data }
      : { kind: 'refused', problem: "its reply is not a MediaWiki API's", fix };
  }

  return (url, query, schema) =>
    limit(async () => {
      const address = new URL(url);
      const fixed = { action: 'query', format: 'json', formatversion: '2', maxlag: '5' };
      for (const [name, value] of Object.entries({ ...fixed, ...query })) address.searchParams.set(name, value);
      const started = Date.now();
      for (let count = 1; ; count++) {
        for (let pause = pauses.get(url); pause && pause.until > Date.now(); pause = pauses.get(url)) {
          if (pause.error) throw pause.error;
          await new Promise((resolve) => setTimeout(resolve, pause.until - Date.now()));
        }
        const outcome = await attempt(address, schema);
        if ('reply' in outcome) return outcome.reply;
        const { kind, problem, fix, cause, waitMs = 0 } = outcome;
        if (kind === 'busy' && count < ATTEMPTS && waitMs <= MAX_WAIT_MS) {
          const until = Date.now() + Math.max(waitMs, BACKOFF_MS * count);
          if (until > (pauses.get(url)?.until ?? 0)) pauses.set(url, { until });
          continue;
        }
        const wait = waitMs > MAX_WAIT_MS ? ` and asks us to wait ${Math.ceil(waitMs / 1000)} s` : '';
        const message = `The wiki at ${address.origin}${address.pathname} is unavailable: ${problem}${wait}. ${fix}`;
        const error = new FactmendError('source-unavailable', message, { cause });
        // The slower the failure, the longer other claims are spared it; an instant one is simply tried again.
        const rest = Math.min(MAX_REST_MS, Math.max(waitMs, 2 * (Date.now() - started)));
        if (kind !== 'refused') pauses.set(url, { until: Date.now() + rest, error });
        throw error;
      }
    });
}

/** Undefined when it is too large. */
async function readBody(response: Response): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let text = '';
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    text += decoder.decode(chunk, { stream: true });
  }
  return text;
}

function parseJson(body: string): { error?: { code?: string } } | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** The header holds seconds or a date. */
function readRetryAfter(header: string | null): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return ms > 0 ? ms : undefined;
}
