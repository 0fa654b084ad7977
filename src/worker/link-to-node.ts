import { z } from 'zod';
import { FactmendError } from '../../domain/errors.ts';
import { type Batch, type BatchReply, INFERENCE_PATH, nodeSetupSchema } from '../../domain/remote-inference.ts';
import manifest from '../../package.json' with { type: 'json' };
import { errorSchema } from '../http/errors.ts';
import { WORKER_HEADER } from '../http/own-headers.ts';

/** A batch may have to wait for a model's download. */
const TIMEOUT_MS = { setup: 10_000, batch: 300_000 };
/** A request that has begun waits for a busy node, so that the work done is not lost. */
const BUSY = { tries: 4, longestSeconds: 10 };

const replySchema = z.object({
  outcomes: z.array(z.union([errorSchema, z.object({ value: z.unknown().nonoptional() })])),
  fingerprint: z.string(),
});

const unavailable = (problem: string) => new FactmendError('model-unavailable', `The Worker's node ${problem}`);

/** An error that the node answered with. */
export class NodeRefusal extends FactmendError {
  readonly response: Response;
  /** Set when the node asks to be called again. */
  readonly waitSeconds: number | undefined;

  constructor(response: Response, message: string) {
    super('model-unavailable', `The Worker's node refused: ${message}`);
    this.response = response;
    this.waitSeconds = Number(response.headers.get('retry-after')) || undefined;
  }
}

/** Callers' own keys go to the node, so it keeps their tenants and limits. No message here gives its address. */
export function linkToNode(address: string) {
  async function reach(path: string, init: RequestInit): Promise<Response> {
    const headers = new Headers(init.headers);
    headers.set(WORKER_HEADER, manifest.version);
    // The Worker has checked this one, and to the node it would be foreign.
    headers.delete('origin');
    headers.delete('host');
    // To follow a redirect would take the key elsewhere.
    return fetch(address + path, { ...init, headers, redirect: 'manual' }).catch((error: Error) => {
      throw unavailable(
        `${error.name === 'TimeoutError' ? 'did not answer in time' : 'could not be reached'}. Try again later.`,
      );
    });
  }

  return {
    /** The request and the response go through as streams, unread. */
    pass({ url, method, headers, body, signal }: Request): Promise<Response> {
      const { pathname, search } = new URL(url);
      return reach(pathname + search, { method, headers, body, signal });
    },

    /** The node logs all calls for one request under one id. */
    modelsFor(key: string, { headers: given, signal: left }: Request) {
      const id = given.get('x-request-id') ?? crypto.randomUUID();
      const headers = { 'x-api-key': key, 'x-request-id': id, 'content-type': 'application/json' };

      async function ask<Reply>(schema: z.ZodType<Reply>, timeoutMs: number, init?: RequestInit): Promise<Reply> {
        const signal = AbortSignal.any([left, AbortSignal.timeout(timeoutMs)]);
        const response = await reach(INFERENCE_PATH, { ...init, headers, signal });
        const json = await response.json().catch(() => undefined);
        const reply = response.ok ? schema.safeParse(json).data : undefined;
        if (reply) return reply;
        const refusal = errorSchema.safeParse(json).data;
        if (refusal) throw new NodeRefusal(Response.json(refusal, response), refusal.error.message);
        throw unavailable(`gave no reply of factmend's (HTTP ${response.status}). Check it, and FACTMEND_NODE_URL.`);
      }

      async function send(batch: Batch, tries = BUSY.tries): Promise<BatchReply> {
        try {
          const schema = replySchema.refine(({ outcomes }) => outcomes.length === batch.calls.length);
          return (await ask(schema, TIMEOUT_MS.batch, { method: 'POST', body: JSON.stringify(batch) })) as BatchReply;
        } catch (error) {
          const seconds = error instanceof NodeRefusal && error.waitSeconds;
          if (!seconds || seconds > BUSY.longestSeconds || tries === 1) throw error;
          await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
          return send(batch, tries - 1);
        }
      }

      return { describe: () => ask(nodeSetupSchema, TIMEOUT_MS.setup), send };
    },
  };
}
