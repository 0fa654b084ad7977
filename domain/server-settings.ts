import { z } from 'zod';
import { accessFields } from './api-keys.ts';
import { guardSchema } from './chat.ts';
import { jobSettings } from './jobs.ts';
import { deadlineFields } from './stream.ts';
import { strictObject } from './strict-object.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;

const guard = guardSchema.shape;

/**
 * The server's own settings. Each is a key of the configuration file, a FACTMEND_ variable and, unless its name ends in
 * Key or Keys, a flag of `serve`. No name may be one of the library's settings.
 */
export const serverSettingsSchema = strictObject({
  port: z
    .int('expected 0 to 65535')
    .min(0)
    .max(65535)
    .default(8787)
    .describe('The port; 0 picks a free one. PORT sets it too.'),
  // Node would read an empty host, as from an unset shell variable, as "every interface".
  host: z
    .string()
    .min(1, '--host is empty. Give an address, or leave it out for loopback')
    .default('127.0.0.1')
    .describe('The address to listen on.'),
  allowHost: z.array(z.string().min(1)).optional().describe('More host names to answer to, as behind a proxy.'),
  ...accessFields,
  ...jobSettings,

  slots: z.int().min(1).default(8).describe('How many short requests are worked on at once; of longer ones, fewer.'),
  maxRequests: z.int().min(1).default(200).describe('The most requests at work or waiting. More get 503.'),
  maxStreams: z.int().min(1).default(256).describe('The most open streams and proxy calls. More get 503.'),
  maxMegabytes: z.number().positive().default(24).describe('The most that the bodies of all those may hold together.'),
  requestSeconds: z.number().positive().max(86_400).default(1800).describe("A request's deadline, with its wait."),
  drainSeconds: z.number().min(0).max(86_400).default(8).describe('How long requests may go on after SIGTERM.'),
  logLevel: z.enum(LOG_LEVELS).default('info').describe('The least level that is logged.'),

  upstream: z.string().optional().describe('Also serve an OpenAI-compatible proxy to this base URL.'),
  upstreamKey: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The proxy's key for its upstream. Default: the caller's bearer token."),
  mode: guard.mode.unwrap().optional().describe('What the proxy does about a fault. Default: mend.'),
  quotes: z.boolean().optional().describe("Whether the proxy's reports quote the evidence, which includes the prompt."),
  notice: z.string().optional().describe('What the proxy puts in place of a blocked answer.'),
  deadline: deadlineFields.deadlineMs.describe('The most milliseconds that the proxy holds a sentence back.'),
  onDeadline: deadlineFields.onDeadline.describe('What the proxy does with a sentence that is late.'),
});

export type ServerSettings = z.output<typeof serverSettingsSchema>;
export type ServerSettingsInput = z.input<typeof serverSettingsSchema>;
