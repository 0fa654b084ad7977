import { z } from 'zod';

export const llmSettings = {};

export const llmUsageSchema = z.object({ calls: z.int() }).meta({ id: 'LlmUsage' });

export type OpenLlm = () => never;
