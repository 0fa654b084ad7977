import { Hono } from 'hono';
import { messageOf } from '../../domain/errors.ts';
import { answerRoutes } from '../http/answer-routes.ts';
import type { AppEnv, CheckerEnv } from '../http/app-env.ts';
import { handleError, refuse } from '../http/errors.ts';
import { identifyCaller, keysSentWith } from '../http/identify-caller.ts';
import { sameOrigin } from '../http/same-origin.ts';
import { createEdgeChecker } from './edge-checker.ts';
import { fitsEdge } from './fits-edge.ts';
import { linkToNode, NodeRefusal } from './link-to-node.ts';
import { readVariables, type WorkerSettings } from './read-variables.ts';

type WorkerEnv = CheckerEnv & { Variables: Pick<AppEnv['Variables'], 'holdsKey'> };

/** Holds the longest answer, streamed a character to a line. */
const MAX_STREAM_BYTES = 4 * 2 ** 20;

/** A Worker that is not set up refuses everything, and says why. */
export function createWorker(variables: object): Pick<Hono, 'fetch'> {
  try {
    return serve(readVariables(variables));
  } catch (error) {
    return new Hono().all('*', (context) => refuse(context, 'internal', messageOf(error)));
  }
}

/** Runs the agents on a request that brings its own sources, and passes every other to the node. */
function serve({ nodeUrl, apiKeys }: WorkerSettings) {
  const node = linkToNode(nodeUrl);
  const app = new Hono<WorkerEnv>();
  // Cloudflare sends a Worker only its own host names.
  app.use(sameOrigin(['*']));
  // The node counts each key's requests, since no one instance of a Worker sees them all.
  app.use(identifyCaller(undefined, { apiKeys, rateLimit: Number.MAX_SAFE_INTEGER }));

  app.use(async (context, next) => {
    const { raw } = context.req;
    if (!(await fitsEdge(raw))) return node.pass(raw);
    const models = node.modelsFor(keysSentWith(context).find(context.var.holdsKey) ?? '', raw);
    const setup = await models.describe().catch((error) => error as Error);
    if (setup instanceof NodeRefusal && (setup.waitSeconds || setup.response.status === 401)) return setup.response;
    if (!(setup instanceof Error) && setup.hasLlm) return node.pass(raw);
    context.set('factmend', createEdgeChecker(setup, models.send));
    return next();
  });
  return app.route('/', answerRoutes(MAX_STREAM_BYTES)).onError(handleError);
}
