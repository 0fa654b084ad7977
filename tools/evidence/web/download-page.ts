import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { readBody } from '../network/read-body.ts';
import { withDeadline } from '../network/with-deadline.ts';
import { type DomainRules, isAllowed } from './domain-rules.ts';
import { isPublicAddress } from './is-public-address.ts';

export interface Download {
  contentType: string;
  bytes: Uint8Array;
}

export interface DownloadOptions extends DomainRules {
  userAgent: string;
  /** Default: `isPublicAddress`. */
  mayConnect?: (address: string) => boolean;
  /** For the page with its redirects. Default 10,000. */
  timeoutMs?: number;
  /** What is wanted, by the starts of its media types. Default: text. */
  kind?: { noun: string; types: string[]; maxBytes: number };
}

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const TEXT = {
  noun: 'text',
  types: ['text/html', 'application/xhtml+xml', 'application/pdf', 'text/plain', 'text/markdown'],
  maxBytes: 5 * 2 ** 20,
};

/** Fetches an address that a stranger chose. It rejects when the page is refused, missing, too large or too slow. */
export function downloadPage(url: string, options: DownloadOptions, signal?: AbortSignal): Promise<Download> {
  const { userAgent, mayConnect = isPublicAddress, timeoutMs = 10_000, kind = TEXT } = options;
  const headers = { 'user-agent': userAgent, accept: kind.types.join(', ') };

  return withDeadline(timeoutMs, signal, async (signal) => {
    for (let hop = 0, next = url; hop <= MAX_REDIRECTS; hop++) {
      if (!isAllowed(next, options)) throw new Error('The address is not allowed.');
      const agent = new EnvHttpProxyAgent();
      try {
        const dispatcher = agent.compose(pinAddress(mayConnect));
        const response = await fetch(next, { dispatcher, headers, signal, redirect: 'manual' });
        const location = response.headers.get('location');
        if (location && REDIRECTS.has(response.status)) {
          next = new URL(location, next).href;
          continue;
        }
        if (response.status !== 200) throw new Error(`The page answered HTTP ${response.status}.`);
        const contentType = response.headers.get('content-type') ?? '';
        if (!kind.types.some((type) => contentType.toLowerCase().startsWith(type)))
          throw new Error(`The page is not ${kind.noun}.`);
        const bytes = await readBody(response.body, kind.maxBytes);
        if (!bytes) throw new Error('The page is too large.');
        return { contentType, bytes };
      } finally {
        await agent.destroy();
      }
    }
    throw new Error('The page redirects too often.');
  });
}

/**
 * Resolves the host once and connects to the very address that was checked. A proxy is given that address too, so
 * no second look-up, ours or its own, can lead elsewhere. The name still serves for Host and for the certificate.
 */
function pinAddress(mayConnect: (address: string) => boolean): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (request, handler) => {
    const origin = new URL(String(request.origin));
    const { host } = origin;
    const name = origin.hostname.replace(/^\[|\]$/g, '');
    lookup(name, { all: true })
      .then((found) => {
        const [first] = found;
        if (!first || !found.every(({ address }) => mayConnect(address))) throw new Error('The address is not public.');
        const pinned = `${origin.protocol}//${first.family === 6 ? `[${first.address}]` : first.address}:${origin.port}`;
        const headers = { ...(request.headers as Record<string, string>), host };
        dispatch(
          { ...request, origin: new URL(pinned).origin, headers, ...(!isIP(name) && { servername: name }) },
          handler,
        );
      })
      .catch((error) => handler.onResponseError?.(null as never, error));
    return true;
  };
}
