import { z } from 'zod';

/** What every kind of training takes beside the settings. */
export const trainingOptionsSchema = z.object({
  saveAs: z.string('expected a name or a file for the new head').min(1),
  epochs: z.int().min(1).optional(),
});
