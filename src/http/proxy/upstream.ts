import type { Context } from 'hono';
import { FactmendError, messageOf } from '../../../domain/errors.ts';
import { createProxyFetch } from '../../proxy-fetch.ts';
import type { AppEnv } from '../app-env.ts';

/** These speak of one connection, or of a body that is decoded and written again here. */
const OWN_HEADER =
  /^(?:host|connection|keep-alive|expect|te|trailer|upgrade|transfer-encoding|proxy-.*|content-length|(?:accept|content)-encoding|alt-svc|access-control-.*|x-factmend-.*)$/;

/** A model may think for longer than fetch's five minutes. The client says how long to wait, by leaving. */
const patientFetch = createProxyFetch({ headersTimeout: 0, bodyTimeout: 0 });

export const headersToPass = (headers: Headers) => new Headers([...headers].filter(([name]) => !OWN_HEADER.test(name)));

export type Forward = (context: Context<AppEnv>, body?: string) => Promise<Response>;

/** An upstream that decodes a model's name would be led out of /models by it. */
const CLIMBS = /(?:\/|%(?:25)*(?:2f|5c))(?:\.|%(?:25)*2e){2}/i;

export const upstreamRoot = ({ pathname }: URL) => pathname.replace(/\/+$/, '') || '/v1';

/** Gives the function that sends a caller's request on. `address` is what the caller's client had as its base URL. */
export function openUpstream(address: string, key?: string): Forward {
  const base = URL.canParse(address) ? new URL(address) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
    const expected = 'expected an http(s) address with no password, such as https://api.openai.com/v1';
    throw new FactmendError('invalid-input', `Invalid upstream: ${expected}`);
  }
  const root = upstreamRoot(base);

  return async ({ req: { raw: request }, var: { holdsKey } }, body) => {
    const { signal } = request;
    const { pathname, searchParams } = new URL(request.url);
    if (CLIMBS.test(pathname))
      throw new FactmendError('invalid-input', 'A part of a model\'s name cannot start with "..".');
    const url = new URL(base);
    url.pathname = root + pathname.slice(pathname.indexOf('/v1/') + '/v1'.length);
    for (const [name, value] of searchParams) if (!holdsKey(value)) url.searchParams.append(name, value);
    const passed = [...headersToPass(request.headers)].filter(([, value]) => !holdsKey(value));
    const headers = { ...Object.fromEntries(passed), ...(key && { authorization: `Bearer ${key}` }) };
    const options = { method: request.method, headers, body: body ?? null, signal, redirect: 'manual' } as const;
    const response = await patientFetch(url.href, options).catch((error) => {
      signal.throwIfAborted();
      throw upstreamFailed(`could not be reached (${error.cause?.code ?? messageOf(error.cause ?? error)})`);
    });
    if (response.status < 300 || response.status >= 400 || response.status === 304) return response;
    await response.body?.cancel();
    // To follow it would take the key elsewhere, and a client that followed it would go unchecked.
    throw upstreamFailed(`redirects (${response.status}); give its final address`);
  };
}

export const upstreamFailed = (how: string) => new FactmendError('upstream-failed', `The upstream server ${how}.`);
