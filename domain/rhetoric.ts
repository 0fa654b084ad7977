import { z } from 'zod';

export const GENRES = ['opinion', 'reporting', 'satire', 'other'] as const;

/** ZenPropaganda's techniques of a text as a whole. */
export const TEXT_TECHNIQUES = {
  allegory: 'Makes its case through an extended comparison instead of the matter itself.',
  'emotional load': 'Works on feelings throughout.',
  extremes: 'Shows only extreme cases or positions.',
  'irrelevant/uncheckable data': 'Rests on data that is beside the point or cannot be checked.',
  mocking: 'Ridicules its subject instead of arguing.',
  obfuscation: 'Stays vague or confusing throughout.',
  oversimplification: 'Presents a complex matter as simple.',
  promotion: 'Advertises a product, person or cause while seeming to inform.',
  repetition: 'Returns to one message again and again.',
  'shock content': 'Uses shocking details to hold the reader.',
  'slogans/myths/stereotypes': 'Builds on slogans, myths or stereotypes.',
  storytelling: "Lets one person's story stand in for evidence.",
};

export type TextTechnique = keyof typeof TEXT_TECHNIQUES;

export const textTechniqueSchema = z.enum(Object.keys(TEXT_TECHNIQUES) as TextTechnique[]);

export const rhetoricSchema = z
  .object({
    genre: z.enum(GENRES),
    techniques: z.array(
      z.object({
        technique: textTechniqueSchema,
        explanation: z.string(),
        quote: z.string().describe('Words of the text that show it.'),
      }),
    ),
  })
  .meta({ id: 'Rhetoric' });

export type Rhetoric = z.infer<typeof rhetoricSchema>;
