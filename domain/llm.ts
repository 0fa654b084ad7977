import { z } from 'zod';

export const llmSettings = {
  llmModel: z
    .string()
    .min(1)
    .optional()
    .describe('The name of an LLM that may propose repairs. Without it, none is used.'),
  llmApi: z.enum(['openai', 'ollama']).default('openai').describe("The API that the LLM's server speaks."),
  llmUrl: z
    .string()
    .refine((url) => /^https?:\/\/[^@?#]+$/.test(url) && URL.canParse(url), {
      error: 'expected an http(s) address with no password or query, such as http://127.0.0.1:8080/v1',
    })
    .optional()
    .describe("The base address of the LLM's server. Default: none, or the local one for Ollama."),
  llmKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, { error: 'expected the key alone, with no spaces or line breaks in it' })
    .optional()
    .describe("The key for the LLM's server."),
  llmSchema: z.boolean().default(true).describe("Whether the LLM's server is asked to hold replies to a JSON schema."),
  llmCalls: z.int().min(0).default(2).describe('The most LLM calls for one answer.'),
  llmTokens: z.int().min(1).default(16_000).describe('The most LLM tokens for one answer, sent and received.'),
  llmSeconds: z.number().positive().max(3600).default(30).describe('The longest wait for the LLM for one answer.'),
};

export const llmUsageSchema = z
  .object({
    calls: z.int(),
    inputTokens: z.int().describe('As the server counts them; estimated where it gave no count.'),
    outputTokens: z.int(),
    seconds: z.number().describe('Spent waiting for the LLM.'),
    notes: z.array(z.string()).describe('What failed, was refused or did not fit the budgets.'),
  })
  .meta({ id: 'LlmUsage' });

export const partSchema = z
  .object({ statement: z.string(), verdict: z.enum(['supported', 'refuted', 'unsupported']) })
  .meta({ id: 'Part' });

export type LlmUsage = z.infer<typeof llmUsageSchema>;
/** One of the statements into which an LLM split a claim, as the local judge found it. */
export type Part = z.infer<typeof partSchema>;

/** Asks the same of several items in one call. */
export interface Prompt<Item, Result> {
  /** What is asked for, as a note names it: "rewrites". */
  name: string;
  instructions: string;
  /** Delimits the items, which are numbered from 1. */
  input(items: (Item & { id: number })[]): string;
  reply: z.ZodType<{ results: (Result & { id: number })[] }>;
}

/** An LLM with the budgets of one answer. */
export interface Llm {
  /**
   * The result for each item, in order; undefined for one that did not fit the budgets or that the LLM skipped. A
   * failure gives no results and a note; only an abort rejects. With `leaveHalf`, a later call keeps half of what is left.
   */
  ask<Item, Result>(
    prompt: Prompt<Item, Result>,
    items: Item[],
    options?: { leaveHalf: boolean },
  ): Promise<(Result | undefined)[]>;
  /** The note must hold no text of the user's or of the LLM's. */
  note(note: string): void;
  usage(): LlmUsage;
}

export type OpenLlm = (signal?: AbortSignal) => Llm;
