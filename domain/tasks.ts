import type { z } from 'zod';
import { extractionSchema, extractRequestSchema } from './extraction.ts';
import { matchesSchema, matchRequestSchema } from './match.ts';
import { repairSchema, reportSchema } from './report.ts';
import { requestSchema } from './request.ts';
import { screeningSchema, screenRequestSchema } from './screen.ts';

export interface TaskShape {
  summary: string;
  request: z.ZodObject;
  /** A resumed batch tells by its `fingerprint` that the weights are the same. */
  result: z.ZodType<{ fingerprint: string }>;
  example: object;
}

const example = { text: 'The Harbour Bridge opened in 1923.', sources: ['The Harbour Bridge opened in 1932.'] };

/** Each is a method of the library, a `--task` of a batch and a route, `POST /v1/NAME`. */
export const TASKS = {
  check: { summary: 'Check an answer claim by claim.', request: requestSchema, result: reportSchema, example },
  repair: {
    summary: 'Check an answer and mend what is wrong.',
    request: requestSchema,
    result: reportSchema.extend({ repair: repairSchema }).meta({ id: 'RepairReport' }),
    example,
  },
  match: {
    summary: 'Find the earlier fact-checks of a claim or a post.',
    request: matchRequestSchema,
    result: matchesSchema,
    example: { text: 'People swallow eight spiders a year in their sleep.' },
  },
  screen: {
    summary: 'Screen a text for manipulation, fake-news risk and mismatched pictures.',
    request: screenRequestSchema,
    result: screeningSchema,
    example: { text: 'Only a traitor would vote for this disastrous bill.' },
  },
  extract: {
    summary: "Find a text's terms and relations, as an ontology defines them.",
    request: extractRequestSchema,
    result: extractionSchema,
    example: { text: 'Lena Fischer founded Corvid Labs in Berlin in 2011.' },
  },
} satisfies Record<string, TaskShape>;

export type TaskName = keyof typeof TASKS;
export type TaskResult = z.infer<(typeof TASKS)[TaskName]['result']>;

export const TASK_NAMES = Object.keys(TASKS) as TaskName[];
