import type { MiddlewareHandler } from 'hono';
import { refuse } from './errors.ts';
import { FIXED_HOST, ownHosts } from './own-hosts.ts';

/**
 * Keeps other sites' pages from driving the server. Browsers name such a page in `Origin`; one that points its own
 * name at this machine (DNS rebinding) passes that test, and is given away by `Host`.
 */
export function sameOrigin(allowedHosts: string[] = [], hasKeys = false): MiddlewareHandler {
  const allowed = allowedHosts.map((name) => name.toLowerCase());
  const isOwnHost = ownHosts(allowedHosts, hasKeys);
  /** A proxy may put its target's address in `Host`, while `Origin` keeps the public name. */
  const isPublicName = ({ host, hostname }: URL) => allowed.includes(host) && !FIXED_HOST.test(hostname);

  return async (context, next) => {
    const { host, hostname } = new URL(context.req.url);
    if (!isOwnHost(hostname)) {
      return refuse(context, 'forbidden', `This server does not answer to ${hostname}. Name it with --allow-host.`);
    }
    const origin = context.req.header('origin');
    const page = origin && URL.canParse(origin) ? new URL(origin) : undefined;
    if (origin === undefined || (page && (page.host === host || isPublicName(page)))) return next();
    return refuse(context, 'forbidden', 'Pages of another origin may not call this server. Call it from your backend.');
  };
}
