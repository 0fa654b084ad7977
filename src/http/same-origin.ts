import type { MiddlewareHandler } from 'hono';
import { refuse } from './errors.ts';

/** Names that no stranger's DNS can point here. The URL parser has already normalised the addresses. */
const FIXED_HOST = /^(localhost|\d+\.\d+\.\d+\.\d+|\[.*\])$/;

/** A service's name in compose or Kubernetes. Nobody can register one, though a neighbour on the network can claim it. */
const INNER_HOST = /^[^.]+$|\.svc(\.cluster\.local)?$/;

/**
 * Keeps other sites' pages from driving the server. Browsers name such a page in `Origin`; one that points its own
 * name at this machine (DNS rebinding) passes that test, and is given away by `Host`.
 */
export function sameOrigin(allowedHosts: string[] = [], hasKeys = false): MiddlewareHandler {
  const allowed = allowedHosts.map((name) => name.toLowerCase());
  const endings = allowed.flatMap((name) => (name === '*' || name.startsWith('*.') ? name.slice(1) : []));
  const isOwnHost = (name: string) =>
    FIXED_HOST.test(name) ||
    allowed.includes(name) ||
    endings.some((ending) => name.endsWith(ending)) ||
    (hasKeys && INNER_HOST.test(name));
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
