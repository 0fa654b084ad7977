import { z } from 'zod';

export const evidenceSchema = z
  .object({
    source: z.object({
      id: z.string(),
      title: z.string().optional(),
      url: z.string().optional(),
      date: z.string().optional(),
    }),
    quote: z.string().describe('An exact part of the source; empty when the source is private.'),
    stance: z.enum(['supports', 'refutes', 'neutral']),
    context: z
      .object({ before: z.string(), after: z.string() })
      .optional()
      .describe('With `detail`: the passages on each side, as plain text; empty where there is none at hand.'),
    scores: z
      .object({ supports: z.number(), refutes: z.number(), neutral: z.number() })
      .optional()
      .describe('With `detail`: how the judge reads the claim against this passage alone. They add up to 1.'),
  })
  .meta({ id: 'Evidence' });
