import type { RouteConfig } from '@hono/zod-openapi';
import type { Hono, MiddlewareHandler } from 'hono';
import type { AppEnv } from '../app-env.ts';
import { errorSchema } from '../errors.ts';
import { requireJson } from '../read-body.ts';
import { json } from '../routes.ts';
import { CORPUS_ROUTES } from './corpus-routes.ts';
import { FACT_CHECK_ROUTES } from './fact-check-routes.ts';
import { GRAPH_ROUTES } from './graph-routes.ts';

const NO_ROUTE = { 404: json('The id is empty, or holds a line break.', errorSchema) };

/** Gives the descriptions of the routes that it adds. */
export function addStoreRoutes(app: Hono<AppEnv>, limitBody: MiddlewareHandler): RouteConfig[] {
  return [...CORPUS_ROUTES, ...FACT_CHECK_ROUTES, ...GRAPH_ROUTES].map(({ handle, ...route }) => {
    // An id may hold slashes.
    const path = route.path.replace('{id}', ':id{.+}');
    if (route.method === 'post') app.post(path, requireJson);
    app.on(route.method, path, limitBody, handle);
    return route.method === 'put' ? { ...route, responses: { ...route.responses, ...NO_ROUTE } } : route;
  });
}
