import { z } from 'zod';
import { argumentationSchema } from './argument.ts';
import { matchSchema } from './fact-check.ts';
import { llmUsageSchema, partSchema } from './llm.ts';
import { manipulationSchema } from './manipulation.ts';
import { evidenceSchema } from './quoted.ts';
import { spanSchema } from './span.ts';

/** Worst first: a report takes the first of these that any of its claims has. */
export const VERDICTS = ['refuted', 'unchecked', 'disputed', 'unsupported', 'supported'] as const;

export const verdictSchema = z.enum(VERDICTS).meta({ id: 'Verdict' });
const overallSchema = z.enum([...VERDICTS, 'no-claims']);

export const claimSchema = z
  .object({
    statement: z.string().describe('The claim, readable on its own.'),
    span: spanSchema,
    verdict: verdictSchema,
    support: z.number().nullable().describe('The probability that the evidence supports it; null when unchecked.'),
    suspects: z.array(spanSchema).describe('The words at fault; never empty for a fault.'),
    reason: z.string(),
    evidence: z.array(evidenceSchema),
    parts: z.array(partSchema).optional().describe('Present when an LLM split the sentence.'),
    factCheck: matchSchema.optional().describe('An earlier fact-check of this claim, or of its opposite.'),
    argumentation: argumentationSchema.optional().describe('Present when sources disagree on the claim.'),
  })
  .meta({ id: 'Claim' });

export const editSchema = z
  .object({
    span: spanSchema,
    replacement: z.string(),
    claim: z.int().describe('An index into `claims`; -1 for the rewording of a sentence that is no claim.'),
    kind: z
      .enum(['correction', 'removal', 'rewrite', 'mark', 'citation', 'rewording'])
      .describe("A `rewrite` and a neutral `rewording` are an LLM's."),
    reason: z.string(),
    evidence: z.array(evidenceSchema),
  })
  .meta({ id: 'Edit' });

export const repairSchema = z
  .object({
    text: z.string(),
    verdict: overallSchema.describe('Of the repaired text.'),
    faults: z.int().describe('How many faults are left in the repaired text.'),
    edits: z.array(editSchema).describe('On the original text; sorted and disjoint.'),
    rounds: z.int().describe('How many rounds of editing it took; 0 when nothing changed.'),
    converged: z.boolean().describe('Whether repairing the result again would change nothing.'),
  })
  .meta({ id: 'Repair' });

export const reportSchema = z
  .object({
    verdict: overallSchema.describe('The worst verdict among the claims.'),
    score: z.number().nullable().describe('The share of claims that are supported; null with none, or any unchecked.'),
    faults: z.int().describe('How many claims are refuted, disputed, or unsupported by explicit sources.'),
    claims: z.array(claimSchema),
    manipulation: z
      .array(manipulationSchema)
      .nullable()
      .describe('It never changes a verdict. Null when not screened.'),
    fingerprint: z.string().describe('Of the models, weights and settings.'),
    llm: llmUsageSchema.optional().describe('Present when an LLM is configured.'),
    metadata: z.unknown().optional(),
    repair: repairSchema.optional().describe('The rest of the report describes the original text.'),
  })
  .meta({ id: 'Report' });

export type Verdict = z.infer<typeof verdictSchema>;
export type Span = z.infer<typeof spanSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type Edit = z.infer<typeof editSchema>;
export type Repair = z.infer<typeof repairSchema>;
export type Report = z.infer<typeof reportSchema>;
export type RepairReport = Report & { repair: Repair };
