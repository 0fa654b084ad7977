import { z } from 'zod';
import { accessFields } from '../../domain/api-keys.ts';
import { parseInput } from '../../domain/errors.ts';

const NO_KEYS = 'a Worker is public, so it needs keys. Set this secret to the keys that its node has';
const NO_NODE = 'expected the https address of a factmend server, with no password or query';

/** Keys and text travel to it, so only this machine may do without TLS. */
function isNodeAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, href, origin, pathname } = new URL(address);
  const isLocal = protocol === 'http:' && ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  return (protocol === 'https:' || isLocal) && href === origin + pathname;
}

const variablesSchema = z.object({
  FACTMEND_NODE_URL: z.string(NO_NODE).refine(isNodeAddress, NO_NODE),
  FACTMEND_API_KEYS: z
    .string(NO_KEYS)
    .trim()
    .min(1, NO_KEYS)
    .transform((keys): unknown[] | undefined => keys.split(','))
    .pipe(accessFields.apiKeys),
});

export type WorkerSettings = ReturnType<typeof readVariables>;

export function readVariables(variables: object) {
  const { FACTMEND_NODE_URL, FACTMEND_API_KEYS } = parseInput(variablesSchema, variables, 'Worker settings');
  return { nodeUrl: new URL(FACTMEND_NODE_URL).href.replace(/\/+$/, ''), apiKeys: FACTMEND_API_KEYS };
}
