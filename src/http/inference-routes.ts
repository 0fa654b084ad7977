import { Hono, type MiddlewareHandler } from 'hono';
import { parseInput } from '../../domain/errors.ts';
import {
  BATCH_LIMITS,
  batchSchema,
  checkerSettingsSchema,
  INFERENCE_PATH,
  type NodeSetup,
} from '../../domain/remote-inference.ts';
import manifest from '../../package.json' with { type: 'json' };
import { answerBatch } from '../answer-batch.ts';
import type { AppEnv } from './app-env.ts';
import { refuse } from './errors.ts';
import { WORKER_HEADER } from './own-headers.ts';
import { limitBodyTo, readBody, requireJson } from './read-body.ts';

const EXAMPLE = { setup: 'its fingerprint', judges: [], calls: [{ name: 'judgeFor', inputs: [['en']] }] };

/** Without keys, all of a Worker's callers would share the operator's stores. */
export function admitWorkers(hasKeys: boolean): MiddlewareHandler {
  return async (context, next) => {
    const version = context.req.header(WORKER_HEADER);
    if (version === undefined || (hasKeys && version === manifest.version)) return next();
    const problem = hasKeys
      ? `The node runs factmend ${manifest.version}, and its Worker another version. Deploy both from one version.`
      : 'The node has no API keys, so it serves no Worker. Give it the same FACTMEND_API_KEYS.';
    return refuse(context, 'model-unavailable', problem);
  };
}

/** The configured models, for a Worker that runs the agents. Only a server with keys has these routes. */
export function inferenceRoutes(): Hono<AppEnv> {
  return new Hono<AppEnv>()
    .get(INFERENCE_PATH, (context) => {
      const { fingerprint, settings } = context.var.factmend;
      return context.json({
        fingerprint,
        settings: checkerSettingsSchema.parse(settings),
        findsAnswers: settings.answerer !== 'none',
        hasLlm: Boolean(settings.llmModel),
      } satisfies NodeSetup);
    })
    .post(INFERENCE_PATH, requireJson, limitBodyTo(BATCH_LIMITS.bytes), async (context) => {
      const { factmend } = context.var;
      const batch = parseInput(batchSchema, await readBody(context, EXAMPLE), 'batch');
      if (batch.setup !== factmend.fingerprint)
        return refuse(context, 'model-unavailable', "The node's settings changed during the request. Send it again.");
      const { signal } = context.req.raw;
      return context.json(await factmend.infer((inference) => answerBatch(inference, batch), { signal }));
    });
}
