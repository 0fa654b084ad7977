import { z } from 'zod';
import { manipulationSettings } from './manipulation.ts';
import { policyFields } from './policy.ts';
import { strictObject } from './strict-object.ts';

/** In UTF-16 units, but for the `items` of a list. `context` covers the sources, the question and the messages together. */
export const LIMITS = { text: 200_000, context: 10_000_000, name: 2000, address: 10_000, items: 100_000 } as const;

/** Holds the largest valid request as JSON, even with every character escaped. */
export const MAX_REQUEST_BYTES = 64 * 2 ** 20;

export const tooLarge = (error: string) => ({ error, params: { tooLarge: true } });

/** A check for a string or a list, whose failure is `too-large`. */
export function atMost(most: number, unit: string, fix: string) {
  return z.refine<{ length: number }>(({ length }) => length <= most, tooLarge(`over ${most} ${unit}; ${fix}`));
}

/** A source's names are read with each of its passages, and repeated with each quote. */
const nameSchema = (most: number) =>
  z
    .string()
    .check(atMost(most, 'characters', 'shorten it'))
    .optional();

const dateSchema = z
  .string()
  .refine(
    (date) => date.length < 100 && /^\d{4}(-|$)/.test(date) && !Number.isNaN(Date.parse(date)),
    'expected an ISO date, like 2026-03-15',
  );

export const evidenceKindSchema = z.enum([
  'sources',
  'corpus',
  'wikipedia',
  'web',
  'fact-checks',
  'graph',
  'retriever',
]);

/** Not a `regex`: the OpenAPI document would give its flag as a part of the pattern. */
export const collectionNameSchema = z
  .string()
  .refine(
    (name) => /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._ -]{0,62}[\p{L}\p{M}\p{N}])?$/u.test(name),
    'expected a short name, like handbook-2026',
  );

export const sourceSchema = strictObject({
  text: z.string('expected the text of the source').describe('Prose, Markdown, HTML or JSON.'),
  id: nameSchema(LIMITS.address).describe('Default: the position in `sources`, counted from 1.'),
  title: nameSchema(LIMITS.name),
  url: nameSchema(LIMITS.address).describe('Shown beside quotes; never fetched.'),
  date: dateSchema.optional().describe('Among sources of equal authority that disagree, the newer wins.'),
  authority: z.number().min(0).max(1).optional().describe('Among sources that disagree, the higher wins. Default 0.5.'),
  private: z.boolean().optional().describe('Can refute a claim, but is never quoted or copied from.'),
}).meta({ id: 'Source' });

export const requestFields = {
  text: z
    .string('expected the answer to check, as a string')
    .refine((text) => text.length <= LIMITS.text, tooLarge(`longer than ${LIMITS.text} characters; check it in parts`))
    .describe('The answer to check, as plain text or Markdown.'),
  preceding: z
    .string()
    .refine((text) => text.length <= LIMITS.text, tooLarge(`longer than ${LIMITS.text} characters; send its end`))
    .optional()
    .describe('What stands before `text` in the same document. It gives headings and referents, and is not checked.'),
  question: z.string().optional().describe('What the answer replies to.'),
  messages: z
    .array(strictObject({ role: z.enum(['user', 'assistant']), content: z.string() }))
    .check(atMost(LIMITS.items, 'messages', 'send the latest'))
    .optional()
    .describe('Earlier turns: they resolve references and support what users said of themselves.'),
  sources: z
    .array(
      z.union([z.string(), sourceSchema], {
        error({ errors }) {
          const asObject = errors[1]?.[0];
          if (asObject?.path.length) return `${asObject.path.join('.')}: ${asObject.message}`;
          return 'expected a string, or an object with `text` and optionally `id`, `title`, `url`, `date` (ISO), `authority` (0 to 1) and `private`';
        },
      }),
      {
        error: ({ input }) =>
          `expected a list of sources; ${input ? 'put even a single one in [ ]' : 'to check against Wikipedia, leave the field out'}`,
      },
    )
    .check(atMost(LIMITS.items, 'sources', 'send only the relevant ones'))
    .exactOptional()
    .describe('When present, even empty, no text leaves the machine unless `evidence` says so.'),
  evidence: z
    .array(evidenceKindSchema)
    .min(1, 'name at least one kind of evidence, or leave the field out')
    .optional()
    .describe(
      'Default: `sources` when that field is present, else `corpus` when it holds anything, else `wikipedia`; and with those two, any `fact-checks`.',
    ),
  collections: z
    .array(collectionNameSchema)
    .min(1, 'name at least one collection, or leave the field out')
    .optional()
    .describe('Check against these collections of the local corpus, beside any `sources`. Default: all of them.'),
  language: z
    .string()
    .regex(/^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'expected a language tag, like en or zh-Hans')
    .optional()
    .describe('Detected by default.'),
  asOf: dateSchema.optional().describe('When the answer was written, with its zone.'),
  unsupported: policyFields.unsupported.optional(),
  cite: policyFields.cite.optional(),
  neutral: manipulationSettings.neutral
    .unwrap()
    .optional()
    .meta({ description: manipulationSettings.neutral.description }),
  detail: z.boolean().optional().describe('Adds `context` and `scores` to each quote, for one more judgement each.'),
  offsets: z.enum(['utf16', 'codepoint']).optional().describe('The unit of every span. Default utf16.'),
  metadata: z.unknown().optional().describe('Handed back in the report.'),
};

export const requestSchema = strictObject(requestFields)
  .refine(
    ({ collections, evidence }) => !collections || !evidence || evidence.includes('corpus'),
    '`collections` are part of the corpus; add `corpus` to `evidence`',
  )
  .refine(
    ({ sources = [], messages = [], question = '' }) =>
      [
        ...sources.map((source) => (typeof source === 'string' ? source : source.text)),
        ...messages.map((m) => m.content),
      ].reduce((length, text) => length + text.length, question.length) <= LIMITS.context,
    tooLarge(`the sources and messages hold more than ${LIMITS.context} characters; send only the relevant ones`),
  )
  .meta({ id: 'Request' });

export type EvidenceKind = z.infer<typeof evidenceKindSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type Request = z.infer<typeof requestSchema>;

/** The evidence that a request asks for; undefined when it leaves that to the settings. */
export function evidenceNamedBy({ evidence, sources, collections }: Omit<Request, 'text'>): EvidenceKind[] | undefined {
  if (evidence) return evidence;
  if (collections) return sources ? ['sources', 'corpus'] : ['corpus'];
  return sources && ['sources'];
}

/** Whether it is the world's evidence, and not the user's own. */
export const isPublicEvidence = (kind: EvidenceKind) =>
  kind === 'wikipedia' || kind === 'web' || kind === 'fact-checks';
