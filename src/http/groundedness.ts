import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { isForEmptyEvidence } from '../../domain/empty-evidence.ts';
import { isForLength } from '../../domain/encoder.ts';
import { FactmendError, parseInput } from '../../domain/errors.ts';
import type { Claim } from '../../domain/report.ts';
import { requestFields } from '../../domain/request.ts';
import { strictObject } from '../../domain/strict-object.ts';
import { isFlagged } from '../../tools/learning/scorers/mark-answer.ts';
import { ratio, sumOf } from '../../tools/lists/sums.ts';
import { mergeRanges, sliceOf } from '../../tools/text/ranges.ts';
import type { CallOptions, Checker } from '../create-checker.ts';
import { requireChecked } from '../require-checked.ts';
import { errorSchema } from './errors.ts';
import { JSON_FAILURES, json } from './routes.ts';

const IGNORED = 'Accepted and ignored.';

const bodySchema = strictObject({
  text: requestFields.text,
  groundingSources: z
    .array(z.string(), 'expected a list of texts')
    .refine((sources) => sources.some((source) => source.trim()), 'give at least one source that holds text'),
  qna: z.object({ query: z.string().nullish() }).nullish().describe('What the text replies to.'),
  reasoning: z.boolean().nullish().describe('Whether each detail has a `reason`.'),
  correction: z.boolean().nullish().describe('Whether the reply holds the repaired text.'),
  mitigating: z.boolean().nullish().describe('Another name for `correction`.'),
  domain: z.string().nullish().describe(IGNORED),
  task: z.string().nullish().describe(IGNORED),
  llmResource: z.unknown().optional().describe(IGNORED),
});

const indexSchema = z.object({ utf8: z.int(), utf16: z.int(), codePoint: z.int() });

const resultSchema = z.object({
  ungroundedDetected: z.boolean(),
  ungroundedPercentage: z.number().describe("The share of the text's characters in ungrounded claims, 0 to 1."),
  ungroundedDetails: z.array(
    z.object({ text: z.string(), offset: indexSchema, length: indexSchema, reason: z.string().optional() }),
  ),
  correctionText: z.string().optional(),
  'correction Text': z.string().optional().describe("The same, as Azure's older pages spell it."),
});

type Index = z.infer<typeof indexSchema>;
type Groundedness = z.infer<typeof resultSchema>;

export const GROUNDEDNESS_EXAMPLE = { text: 'It opened in 1923.', groundingSources: ['It opened in 1932.'] };

export const GROUNDEDNESS_ROUTE = {
  method: 'post',
  path: '/contentsafety/text:detectGroundedness',
  operationId: 'detectGroundedness',
  summary: "Check a text against its sources, as Azure AI Content Safety's groundedness detection is called.",
  request: {
    body: { required: true, content: { 'application/json': { schema: bodySchema, example: GROUNDEDNESS_EXAMPLE } } },
  },
  responses: {
    200: json('Every claim was checked.', resultSchema),
    ...JSON_FAILURES,
    503: json('A claim could not be checked.', errorSchema),
  },
} satisfies RouteConfig;

export async function detectGroundedness(
  factmend: Checker,
  body: unknown,
  options: CallOptions,
): Promise<Groundedness> {
  const { text, groundingSources, qna, ...asked } = parseInput(bodySchema, inCamelCase(body), 'request');
  const request = { text, sources: groundingSources, question: qna?.query ?? undefined };
  const report = await factmend[asked.correction || asked.mitigating ? 'repair' : 'check'](request, options);
  // These are the caller's to mend, and a 503 would only be sent again.
  for (const { reason } of report.claims) {
    if (isForEmptyEvidence(reason)) throw new FactmendError('invalid-input', reason);
    if (isForLength(reason)) throw new FactmendError('too-large', `A sentence is too long. ${reason}`);
  }
  requireChecked(report);

  const faults = report.claims.filter(isFlagged);
  const ungrounded = sumOf(mergeRanges(faults.map(({ span }) => span)), (range) => inkOf(sliceOf(text, range)));
  return {
    ungroundedDetected: faults.length > 0,
    ungroundedPercentage: ratio(ungrounded, inkOf(text)) ?? 0,
    ungroundedDetails: toDetails(text, faults, Boolean(asked.reasoning)),
    ...(report.repair && { correctionText: report.repair.text, 'correction Text': report.repair.text }),
  };
}

function toDetails(text: string, faults: Claim[], reasoning: boolean): Groundedness['ungroundedDetails'] {
  let offset: Index = measure('');
  return faults
    .toSorted((a, b) => a.span.start - b.span.start)
    .map(({ span, reason }) => {
      const { utf8, codePoint } = measure(text.slice(offset.utf16, span.start));
      offset = { utf8: offset.utf8 + utf8, utf16: span.start, codePoint: offset.codePoint + codePoint };
      return { text: span.text, offset, length: measure(span.text), ...(reasoning && { reason }) };
    });
}

function measure(text: string): Index {
  return { utf8: new TextEncoder().encode(text).length, utf16: text.length, codePoint: [...text].length };
}

/** Spaces are not counted, so that a text whose every sentence is ungrounded comes to 1. */
function inkOf(text: string): number {
  return text.replace(/\s+/g, '').length;
}

/** Azure takes `GroundingSources` for `groundingSources`, and clients in C# send that. */
function inCamelCase(value: unknown, depth = 2): unknown {
  if (!depth || typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const rename = (key: string) => key.replace(/^QnA$|^./, (start) => start.toLowerCase());
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [rename(key), inCamelCase(field, depth - 1)]));
}
