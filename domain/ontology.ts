import { z } from 'zod';
import { strictObject } from './strict-object.ts';

/** The classes of plain values, which every ontology may use without declaring them. */
export const VALUE_CLASSES = ['number', 'date', 'string'] as const;

/** A class or a relation. */
export interface Named {
  name: string;
  iri?: string | undefined;
  /** In any languages, the preferred first. Never empty. */
  labels: string[];
  description?: string | undefined;
}

export interface OntologyClass extends Named {
  parents: string[];
  disjoint: string[];
}

export interface RelationExample {
  text: string;
  subject?: string | undefined;
  object?: string | undefined;
  holds: boolean;
}

export interface Relation extends Named {
  /** Any one of these classes, or a class below it; empty allows all. */
  domain: string[];
  range: string[];
  /** A subject has at most one value for it. */
  functional: boolean;
  symmetric: boolean;
  inverse?: string | undefined;
  /** A sentence with `{subject}` and `{object}`. */
  template?: string | undefined;
  questions: string[];
  examples: RelationExample[];
}

/** A term of the dictionary, or a node of the graph. */
export interface Entity {
  iri?: string | undefined;
  /** The preferred first. Never empty. */
  names: string[];
  classes: string[];
}

/** The subject is an index into `entities`, and so is an object that is no literal. */
export type Fact = [subject: number, relation: string, object: number | string];

/** What any of the file formats is read into. Several relations may share a name, each with its own domain and range. */
export interface Ontology {
  classes: OntologyClass[];
  relations: Relation[];
  entities: Entity[];
  facts: Fact[];
  /** Phrases that are not terms of that class, or of any. */
  rejected: { name: string; class?: string | undefined }[];
}

const text = z.string().trim().min(1);
const oneOrMore = z.union([text, z.array(text)], 'expected a name, or a list of names').optional();
const naming = {
  name: text,
  label: text.optional().describe('Default: the words of the name.'),
  synonyms: z.array(text).optional(),
  description: text.optional(),
};

const classSchema = strictObject({
  ...naming,
  parent: oneOrMore,
  disjoint: oneOrMore.describe('Classes that share no member with it.'),
  terms: z
    .array(z.union([text, z.array(text).min(1)], 'expected a term, or a list of a term and its synonyms'))
    .optional(),
  notTerms: z.array(text).optional(),
});

const relationSchema = strictObject({
  ...naming,
  domain: oneOrMore,
  range: oneOrMore.describe('Classes, or `number`, `date` or `string`.'),
  functional: z.boolean().optional().describe('A subject has at most one value, so another value is refuted.'),
  symmetric: z.boolean().optional(),
  inverse: text.optional(),
  template: text
    .refine((one) => one.includes('{subject}') && one.includes('{object}'), 'expected {subject} and {object} in it')
    .optional(),
  questions: z.array(text).optional().describe('Competency questions.'),
  examples: z.array(strictObject({ text, subject: text, object: text, holds: z.boolean().optional() })).optional(),
});

export const ontologyFormSchema = strictObject({
  classes: z.array(z.preprocess((one) => (typeof one === 'string' ? { name: one } : one), classSchema)).optional(),
  relations: z.array(relationSchema).optional(),
  facts: z
    .array(z.tuple([text, text, z.union([text, z.number(), z.boolean()])], 'expected [subject, relation, object]'))
    .optional(),
});

/** The short JSON form of an ontology. */
export type OntologyForm = Omit<z.infer<typeof ontologyFormSchema>, 'classes'> & {
  classes?: (string | z.infer<typeof classSchema>)[] | undefined;
};
