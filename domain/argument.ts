import { z } from 'zod';
import { evidenceSchema } from './quoted.ts';

const PREFERENCES = ['authority', 'specificity', 'recency'] as const;

const preferenceSchema = z.enum(PREFERENCES, `expected one of ${PREFERENCES.join(', ')}`);

export const preferenceSettings = {
  prefer: z
    .array(preferenceSchema)
    .default([...PREFERENCES])
    .describe('What decides between sources that disagree, in order. One that is left out never decides.'),
};

const statusSchema = z.enum(['undefeated', 'reinstated', 'defeated', 'blocked']);

const argumentSchema = z
  .object({
    ...evidenceSchema.shape,
    status: statusSchema.describe('It stands when undefeated, or reinstated by the defeat of all its defeaters.'),
    copies: z.int().describe('How many more sources have the same words. They add no weight.'),
  })
  .meta({ id: 'Argument' });

const indexSchema = z.int().describe('An index into `arguments`.');

const defeaterSchema = z
  .object({
    argument: indexSchema,
    kind: z.enum(['proper', 'blocking']).describe('Proper when it is preferred; blocking when neither is.'),
    preference: preferenceSchema.optional().describe('Why a proper defeater is preferred.'),
    get defeaters() {
      return z.array(defeaterSchema);
    },
  })
  .meta({ id: 'Defeater' });

export const argumentationSchema = z
  .object({
    summary: z.string().describe('Why one side won, or why neither did.'),
    arguments: z.array(argumentSchema),
    tree: z
      .array(z.object({ argument: indexSchema, defeaters: z.array(defeaterSchema) }))
      .describe('Each argument, with the defeaters that settle its status.'),
  })
  .meta({ id: 'Argumentation' });

export type Preference = z.infer<typeof preferenceSchema>;
export type Preferences = z.output<z.ZodObject<typeof preferenceSettings>>;
export type Status = z.infer<typeof statusSchema>;
export type Defeater = z.infer<typeof defeaterSchema>;
export type Argumentation = z.infer<typeof argumentationSchema>;
