import { z } from 'zod';

export const preferenceSettings = {};

export const argumentationSchema = z.object({}).meta({ id: 'Argumentation' });

export type Preferences = z.output<z.ZodObject<typeof preferenceSettings>> | object;
