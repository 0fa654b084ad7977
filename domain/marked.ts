import { z } from 'zod';
import { labelledLineSchema } from './labelled.ts';
import { requestFields } from './request.ts';
import { strictObject } from './strict-object.ts';

const markSchema = strictObject({
  technique: z.string('expected the name of a technique, like "loaded language"'),
  text: z.string().optional(),
  start: z.int().optional(),
  end: z.int().optional(),
});

/** A line of a team's own data for the manipulation head. */
export const markedLineSchema = strictObject({
  text: requestFields.text,
  spans: z
    .array(markSchema, 'expected a list, which is [] for a neutral text')
    .describe('All of its manipulation: words that occur once, or spans in the `offsets` unit.'),
  language: requestFields.language,
  offsets: requestFields.offsets,
  id: labelledLineSchema.shape.id,
  group: labelledLineSchema.shape.group.describe('Texts of one group stay on one side of a split. Default: the text.'),
});

export type MarkedLine = z.infer<typeof markedLineSchema>;
