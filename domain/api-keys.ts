import { z } from 'zod';
import { strictObject } from './strict-object.ts';

const DEFAULT_RATE_LIMIT = 6000;

const FORMS = 'expected KEY, NAME:KEY or NAME:KEY:REQUESTS_A_MINUTE';

// No message here repeats a value, since it may be a key.
const rateLimitSchema = z.int('expected a whole number of requests a minute').min(1);

const apiKeySchema = strictObject({
  key: z
    .string('expected the key, as a string')
    .regex(
      /^[\w.~+/=-]{16,}$/,
      'a key is 16 or more letters, digits or signs of . _ ~ + / = -. Make one with `openssl rand -hex 24`',
    ),
  name: z
    .string()
    .regex(/^[\w.@-]{1,64}$/, `${FORMS}, with a name of at most 64 letters, digits or signs of . _ @ -`)
    .optional(),
  rateLimit: rateLimitSchema.optional(),
});

function readEntry(entry: unknown, context: z.RefinementCtx): unknown {
  if (typeof entry !== 'string') return entry;
  const parts = entry.trim().split(':');
  if (parts.length > 3) context.addIssue(FORMS);
  const [name, key, rate] = parts.length === 1 ? [undefined, ...parts] : parts;
  return { name, key, rateLimit: rate === undefined ? undefined : Number(rate) };
}

/** Who may call the server, and how often. */
export const accessFields = {
  apiKeys: z
    .array(z.preprocess(readEntry, apiKeySchema), `${FORMS}, in a list`)
    .refine((keys) => new Set(keys.map(({ key }) => key)).size === keys.length, 'a key is listed twice')
    .optional()
    .describe('The keys that callers must send: KEY, NAME:KEY or NAME:KEY:REQUESTS_A_MINUTE. Needed off loopback.'),
  rateLimit: rateLimitSchema.default(DEFAULT_RATE_LIMIT).describe('Requests a minute for each key.'),
};

/** Keys of one `name` are one tenant, so a key can be replaced without losing its data. */
export type ApiKey = z.output<typeof apiKeySchema>;
