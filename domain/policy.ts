import { z } from 'zod';

export const policyFields = {
  unsupported: z
    .enum(['remove', 'mark', 'keep'])
    .describe('What `repair` does with unsupported claims. It removes only where `sources` are the only evidence.'),
  cite: z.boolean().describe('Whether `repair` puts a citation mark after each supported sentence that has none.'),
};

export type RepairPolicy = z.infer<z.ZodObject<typeof policyFields>>;
