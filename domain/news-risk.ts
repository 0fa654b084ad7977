import { z } from 'zod';
import { strictObject } from './strict-object.ts';

export const domainNameSchema = z.string().trim().toLowerCase().normalize().min(1).max(100);

export const newsExampleSchema = strictObject({
  text: z.string('expected the news, as a string'),
  title: z.string().optional(),
  label: z.enum(['real', 'fake', 'other'], 'expected real, fake or other; --labels names other values'),
  domain: domainNameSchema.optional(),
  group: z.coerce.string().optional(),
  id: z.unknown().optional(),
});

const driverSchema = z.object({
  kind: z.enum(['word', 'emotion', 'style']),
  name: z.string().describe('A word of `read`, or a cue such as "exclamation marks: high".'),
  weight: z.number().describe('Its estimated push on the log-odds: above 0 towards fake, below 0 towards real.'),
});

export const riskSchema = z
  .object({
    probability: z.number().describe('That it is fake news, going by how it is written. No fact is checked.'),
    domain: z.string().describe('The one given, if the head knows it; else the likeliest.'),
    drivers: z.array(driverSchema).describe('What weighed most, the strongest first.'),
    read: z.string().describe('What was judged: the title and the text, or the title alone, without links and commas.'),
  })
  .meta({ id: 'Risk' });

export type NewsExample = z.infer<typeof newsExampleSchema>;
export type Driver = z.infer<typeof driverSchema>;
export type Risk = z.infer<typeof riskSchema>;
