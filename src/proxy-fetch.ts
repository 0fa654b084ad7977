import type { Agent } from 'undici';
import { isLoopback } from './is-loopback.ts';

/** A fetch that honours HTTPS_PROXY and NO_PROXY, which Node's own does not. It is loaded on first use. */
export function createProxyFetch(timeouts: Pick<Agent.Options, 'headersTimeout' | 'bodyTimeout'> = {}): typeof fetch {
  let loading: Promise<typeof fetch> | undefined;
  return async (input, init) => {
    loading ??= import('undici').then((undici) => {
      const [direct, proxied] = [new undici.Agent(timeouts), new undici.EnvHttpProxyAgent(timeouts)];
      // The route is chosen for each hop, since a redirect may leave this machine.
      const dispatcher = proxied.compose((dispatch) => (request, handler) => {
        // A proxy would take a loopback address for its own machine.
        return isLoopback(String(request.origin)) ? direct.dispatch(request, handler) : dispatch(request, handler);
      });
      const send = (url: string, options?: object) => undici.fetch(url, { ...options, dispatcher });
      return send as unknown as typeof fetch;
    });
    return (await loading)(input, init);
  };
}

export const proxyFetch = createProxyFetch();
