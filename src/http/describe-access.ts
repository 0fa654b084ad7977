import type { OpenAPIHono, RouteConfig } from '@hono/zod-openapi';
import { errorSchema } from './errors.ts';
import { OPEN_PATHS } from './identify-caller.ts';
import { json } from './routes.ts';

const SCHEMES = {
  bearer: { type: 'http', scheme: 'bearer' },
  apiKey: { type: 'apiKey', in: 'header', name: 'x-api-key' },
  azureKey: { type: 'apiKey', in: 'header', name: 'Ocp-Apim-Subscription-Key' },
} as const;

const FOREIGN = {
  403: json('The call came from a page of another origin, or under an unknown host name.', errorSchema),
};

const QUEUED = {
  503: json('The queue is full or the server is stopping; see `Retry-After`. Or a model cannot be had.', errorSchema),
  504: json("The deadline passed: the server's, or that of `X-Factmend-Timeout`, in seconds.", errorSchema),
};

const KEYED = {
  401: json('The key is missing or unknown.', errorSchema),
  429: json('Too many requests. `Retry-After` gives the seconds to wait.', errorSchema),
};

/** Gives the function that adds to a route's description what is asked of its caller, and the refusals. */
export function describeAccess(registry: OpenAPIHono['openAPIRegistry'], hasKeys: boolean) {
  const schemes = hasKeys ? Object.entries(SCHEMES) : [];
  for (const [name, scheme] of schemes) registry.registerComponent('securitySchemes', name, scheme);
  const security = schemes.map(([name]) => ({ [name]: [] }));

  return (route: RouteConfig): RouteConfig => {
    const responses = { ...(route.request?.body && QUEUED), ...route.responses, ...FOREIGN };
    return hasKeys && !OPEN_PATHS.includes(route.path)
      ? { ...route, security, responses: { ...responses, ...KEYED } }
      : { ...route, responses };
  };
}
