import type { MiddlewareHandler } from 'hono';
import { refuse } from './errors.ts';

/** Names that no stranger's DNS can point here. The URL parser has already normalised the addresses. */
const FIXED_HOST = /^(localhost|\d+\.\d+\.\d+\.\d+|\[.*\])$/;

/**
 * Keeps other sites' pages from driving the server. Browsers name such a page in `Origin`; one that points its own
 * name at this machine (DNS rebinding) passes that test, and is given away by `Host`.
 */
export function sameOrigin(allowedHosts: string[] | undefined): MiddlewareHandler {
  const allowed = allowedHosts?.map((name) => name.toLowerCase());
  return async (context, next) => {
    const { host, hostname } = new URL(context.req.url);
    if (allowed && !FIXED_HOST.test(hostname) && !allowed.includes(hostname)) {
      return refuse(context, 'forbidden', `This server does not answer to ${hostname}. Name it with --allow-host.`);
    }
    const origin = context.req.header('origin');
    if (origin !== undefined && !(URL.canParse(origin) && new URL(origin).host === host)) {
      return refuse(
        context,
        'forbidden',
        'Pages of another origin may not call this server. Call it from your backend.',
      );
    }
    return next();
  };
}
