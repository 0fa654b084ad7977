import type { Context, MiddlewareHandler } from 'hono';
import { basePath } from 'hono/route';
import { z } from 'zod';
import { type ApiKey, accessFields } from '../../domain/api-keys.ts';
import { parseInput } from '../../domain/errors.ts';
import { INFERENCE_PATH } from '../../domain/remote-inference.ts';
import type { AppEnv } from './app-env.ts';
import { refuse } from './errors.ts';
import { createKeyRing } from './key-ring.ts';

export interface AccessOptions {
  /** When there are any, every caller must send one, and works as its tenant. A text is KEY or NAME:KEY. */
  apiKeys?: (string | ApiKey)[] | undefined;
  /** Requests a minute for each key that has no limit of its own. Default: 6,000. */
  rateLimit?: number | undefined;
}

/** They hold nobody's data: the probes, the description of the API, and the review page, which then asks for a key. */
export const OPEN_PATHS = ['/', '/health', '/ready', '/live', '/openapi.json'];
/** The page asks once a second. */
const UNCOUNTED = ['/page/models'];

const HOW = 'Send it as "Authorization: Bearer KEY" or as "x-api-key: KEY".';

/** The bearer token comes last, since a client of the proxy sends its upstream's key there. */
export function keysSentWith({ req }: Context): string[] {
  const bearer = /^Bearer +(\S+)$/i.exec(req.header('authorization') ?? '')?.[1];
  return [req.header('x-api-key'), req.header('ocp-apim-subscription-key'), bearer].flatMap((key) => key || []);
}

/** Without the path that the app is mounted under. */
function ownPath(context: Context): string {
  const depth = basePath(context).split('/').filter(Boolean).length;
  return `/${context.req.path
    .split('/')
    .slice(1 + depth)
    .join('/')}`;
}

/**
 * Gives each request its caller's view of the library, or refuses it. A route needs a key unless it is listed here.
 * A Worker has no library to give.
 */
export function identifyCaller(
  factmend: AppEnv['Variables']['factmend'] | undefined,
  options: AccessOptions,
): MiddlewareHandler<AppEnv> {
  const { apiKeys = [], rateLimit } = parseInput(z.object(accessFields), options, 'settings');
  const callerOf = createKeyRing(apiKeys, rateLimit);

  return async (context, next) => {
    const path = ownPath(context);
    if (!apiKeys.length || OPEN_PATHS.includes(path)) {
      if (factmend) context.set('factmend', factmend);
      context.set('holdsKey', () => false);
      return next();
    }

    const sent = keysSentWith(context);
    const callers = await Promise.all(sent.map(callerOf));
    const caller = callers.find(Boolean);
    if (!caller) {
      context.header('WWW-Authenticate', 'Bearer realm="factmend"');
      const cause = sent.length
        ? "That is not one of this factmend server's keys."
        : 'This factmend server needs a key.';
      return refuse(context, 'unauthorized', `${cause} ${HOW}`);
    }
    const ours = sent.filter((_, at) => callers[at]);
    if (factmend) context.set('factmend', factmend.forTenant(caller.tenant));
    context.set('holdsKey', (text) => ours.some((key) => text.includes(key)));

    const take = path === INFERENCE_PATH && context.req.method === 'POST' ? caller.takeBatch : caller.take;
    const seconds = UNCOUNTED.includes(path) ? 0 : take();
    if (!seconds) return next();
    context.header('Retry-After', String(seconds));
    const limit = `This key may make ${caller.perMinute} requests a minute.`;
    return refuse(context, 'rate-limited', `${limit} Try again in ${seconds} s, or raise its rateLimit.`);
  };
}
