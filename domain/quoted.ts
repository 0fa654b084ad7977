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
  })
  .meta({ id: 'Evidence' });
