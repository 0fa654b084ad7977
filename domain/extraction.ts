import { z } from 'zod';
import { llmUsageSchema } from './llm.ts';
import type { OntologyForm } from './ontology.ts';
import { LIMITS, requestFields, tooLarge } from './request.ts';
import { spanSchema } from './span.ts';
import { strictObject } from './strict-object.ts';

/** The text and a request's own ontology in UTF-16 units; the rest in items. */
export const EXTRACTION_LIMITS = {
  text: LIMITS.text,
  ontology: 5_000_000,
  classes: 1000,
  relations: 2000,
  terms: 100_000,
};

export const extractRequestSchema = strictObject({
  text: z
    .string('expected the text to read, as a string')
    .refine(
      (text) => text.length <= EXTRACTION_LIMITS.text,
      tooLarge(`longer than ${EXTRACTION_LIMITS.text} characters; send it in parts`),
    ),
  ontology: z
    .union([z.string(), z.record(z.string(), z.unknown())], 'expected Turtle as a string, or the JSON form')
    .optional()
    .describe("The ontology itself, as Turtle or in the JSON form; never a path. Default: the `ontology` setting's."),
  terms: z
    .array(
      strictObject({ span: strictObject({ ...spanSchema.shape, text: z.string().optional() }), class: z.string() }),
    )
    .optional()
    .describe('When given, these are the terms, and only relations are looked for.'),
  format: z.enum(['turtle', 'json-ld']).optional().describe('Adds the result as RDF, in `turtle` or `jsonLd`.'),
  language: requestFields.language,
  offsets: requestFields.offsets,
  metadata: requestFields.metadata,
}).meta({ id: 'ExtractRequest' });

const termSchema = z
  .object({
    span: spanSchema,
    class: z.string(),
    confidence: z.number(),
    entry: z.string().optional().describe("The dictionary's name for it; absent for a new term and for a value."),
    value: z.string().optional().describe('Of a number or a date: 8500, 1959-01-01.'),
    unit: z.string().optional().describe('Of a measure or a sum of money.'),
  })
  .meta({ id: 'Term' });

const tripleSchema = z
  .object({
    subject: z.string().describe("The term's text."),
    predicate: z.string().describe("The property's name."),
    object: z.string(),
    terms: z.array(z.int()).length(2).describe('Of the subject and the object, as indexes into `terms`.'),
    confidence: z.number(),
  })
  .meta({ id: 'Triple' });

export const extractionSchema = z
  .object({
    terms: z.array(termSchema).describe('In reading order.'),
    relations: z.array(tripleSchema),
    turtle: z.string().optional(),
    jsonLd: z.record(z.string(), z.unknown()).optional(),
    fingerprint: z.string().describe('Of the models, weights, settings and ontology.'),
    llm: llmUsageSchema.optional().describe('Present when an LLM is configured.'),
    metadata: z.unknown().optional(),
  })
  .meta({ id: 'Extraction' });

export type ExtractRequest = Omit<z.infer<typeof extractRequestSchema>, 'ontology'> & {
  ontology?: string | OntologyForm | undefined;
};
export type Extraction = z.infer<typeof extractionSchema>;
export type Term = z.infer<typeof termSchema>;
export type Triple = z.infer<typeof tripleSchema>;
