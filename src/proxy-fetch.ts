let loading: Promise<typeof fetch> | undefined;

/** A fetch that honours HTTPS_PROXY and NO_PROXY, which Node's own does not. It is loaded on first use. */
export const proxyFetch: typeof fetch = async (input, init) => {
  loading ??= import('undici').then((undici) => {
    const dispatcher = new undici.EnvHttpProxyAgent();
    const send = (url: string, options?: object) => undici.fetch(url, { ...options, dispatcher });
    return send as unknown as typeof fetch;
  });
  return (await loading)(input, init);
};
