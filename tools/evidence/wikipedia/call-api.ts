import { z } from 'zod';
import { createServiceCaller, type Failure, TRY_LATER } from '../network/call-service.ts';

export interface ApiOptions {
  /** The address of api.php; {language} stands for the claim's language. */
  url: string;
  /** The operator's e-mail address or site, for the User-Agent. */
  contact?: string | undefined;
  version: string;
  fetch: typeof fetch;
  timeoutMs?: number | undefined;
  /** Told when a request has to wait for Wikimedia's limit per minute. */
  onWait?: (() => void) | undefined;
}

export type CallApi = <Reply>(
  url: string,
  query: Record<string, string>,
  schema: z.ZodType<Reply>,
  signal?: AbortSignal,
) => Promise<Reply>;

/** Wikimedia's limits for one client, over all its wikis. Other wikis publish none per minute. */
const CONCURRENCY = 3;
const PER_MINUTE = { unidentified: 10, identified: 200 };
const WIKIMEDIA =
  /(?:^|\.)(?:wik(?:i(?:[pm]edia|books|data|news|quote|source|versity|voyage)|tionary)|mediawiki)\.org\.?$/;
const BUSY_CODES = /^(?:maxlag|ratelimited|readonly|internal_api_error_DB|cirrussearch-(?:too-busy|backend))/;

const CHECK_ADDRESS = "Check that wikipediaUrl (--wikipedia-url) is the address of a wiki's api.php, or give sources.";
export const SET_CONTACT =
  'Set contact (--contact) to your e-mail address or site, for which Wikimedia allows more requests.';

const errorSchema = z.object({ error: z.object({ code: z.string() }) });

/** Makes `action=query` requests within Wikimedia's rules. */
export function createApiCaller({ url, contact, version, onWait, ...client }: ApiOptions): CallApi {
  const isWikimedia = WIKIMEDIA.test(new URL(url.replaceAll('{language}', 'en')).hostname);
  const perMinute = isWikimedia ? PER_MINUTE[contact ? 'identified' : 'unidentified'] : undefined;
  const slowDown = contact ? TRY_LATER : SET_CONTACT;
  const userAgent = `factmend/${version}${contact ? ` (${contact})` : ''}`.replace(/[^ -~]+/g, encodeURIComponent);
  const call = createServiceCaller(
    { name: 'The wiki', concurrency: CONCURRENCY, perMinute, onWait, checkAddress: CHECK_ADDRESS, slowDown },
    { ...client, userAgent },
  );

  /** Only the code is shown, since the message may repeat the search. */
  function explain(code: string): Failure {
    const problem = `its API gave the error "${code.slice(0, 60)}"`;
    if (BUSY_CODES.test(code)) return { kind: 'busy', problem, fix: code === 'ratelimited' ? slowDown : TRY_LATER };
    return { kind: 'refused', problem, fix: 'Use a wiki that anyone may read and search, or give sources.' };
  }

  return (wiki, query, schema, signal) => {
    const address = new URL(wiki);
    const fixed = { action: 'query', format: 'json', formatversion: '2', maxlag: '5' };
    for (const [name, value] of Object.entries({ ...fixed, ...query })) address.searchParams.set(name, value);
    return call({
      address,
      signal,
      read(status, json) {
        if (status === 403 && !contact) return { kind: 'refused', problem: 'it answered HTTP 403', fix: SET_CONTACT };
        if (status !== 200) return undefined;
        const code = errorSchema.safeParse(json).data?.error.code;
        if (code !== undefined) return explain(code);
        const parsed = schema.safeParse(json);
        return parsed.success ? { reply: parsed.data } : undefined;
      },
    });
  };
}
