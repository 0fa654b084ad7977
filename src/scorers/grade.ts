import { z } from 'zod';
import { badInput, parseInput } from '../../domain/errors.ts';
import type { Claim, Report } from '../../domain/report.ts';
import { evidenceNamedBy, type Request } from '../../domain/request.ts';
import { isFlagged } from '../../tools/learning/scorers/mark-answer.ts';
import { createFactmend } from '../create-factmend.ts';
import type { Factmend } from '../factmend.ts';
import { requireChecked } from '../require-checked.ts';
import { toSources } from '../to-sources.ts';

const criteriaSchema = z.object({
  threshold: z.number().min(0).max(1).optional(),
  abstention: z.enum(['pass', 'fail']).default('pass'),
});

/** Beside its own, any field of a request, which then holds for every answer. */
export interface GradeOptions extends Omit<Request, 'text'> {
  /** Default: one for all scorers, with the settings of the `FACTMEND_*` variables. */
  factmend?: Factmend | undefined;
  /** The least score that passes. By default an answer passes when it has no fault. */
  threshold?: number | undefined;
  /** Whether an answer with no claims, such as a refusal, passes with 1 or fails with 0. Default: `pass`. */
  abstention?: 'pass' | 'fail' | undefined;
}

/** What a harness knows of one answer. */
export interface Sample {
  output: unknown;
  /** A text, a record, or a list of them. */
  context?: unknown;
  question?: unknown;
}

export interface Grade {
  pass: boolean;
  score: number;
  abstained: boolean;
  reason: string;
  report: Report;
}

/** A harness imports a scorer by name and has nowhere to keep a library, and the models must load only once. */
let shared: Factmend | undefined;

/** Rejects when the answer could not be checked. `whereFrom` tells a user how this harness is given a context. */
export async function grade(sample: Sample, options: GradeOptions, whereFrom: string): Promise<Grade> {
  const { factmend, threshold: _, abstention: __, ...fields } = options;
  const { threshold, abstention } = parseInput(criteriaSchema, options, 'options');
  const request = toRequest(sample, fields);
  if (!evidenceNamedBy(request)) {
    throw badInput(`There is nothing to check the answer against. ${whereFrom} To search instead, name \`evidence\`.`);
  }
  const library = factmend ?? shared ?? createFactmend();
  if (!factmend) shared = library;
  const report = await library.check(request);
  requireChecked(report);

  const { score, faults, claims } = report;
  if (score === null) {
    const pass = abstention === 'pass';
    return { pass, score: Number(pass), abstained: true, reason: 'The answer makes no claim to check.', report };
  }
  const flagged = claims.filter(isFlagged);
  const reason = [`Supported claims: ${claims.length - flagged.length} of ${claims.length}.`, ...flagged.map(describe)];
  const pass = threshold === undefined ? faults === 0 : score >= threshold;
  return { pass, score, abstained: false, reason: reason.join('\n'), report };
}

/** The library validates it. */
function toRequest({ output, context, question }: Sample, fields: Omit<Request, 'text'>): Request {
  if (typeof output !== 'string') throw badInput('The output is not text. Score the field that holds the answer.');
  // A generator that broke has made no claim, and would pass for one that declined to answer.
  if (!output.trim()) throw badInput('The output is empty.');
  const hasContext = context !== undefined && context !== null;
  return {
    ...(typeof question === 'string' && { question }),
    ...fields,
    ...(hasContext && { sources: [toSources(context), fields.sources ?? []].flat() as Request['sources'] & {} }),
    text: output,
  };
}

function describe({ verdict, statement, reason, evidence }: Claim): string {
  const quote = evidence.find(({ stance }) => stance === 'refutes')?.quote;
  return `${verdict}: "${statement}" ${reason}${quote ? ` The source says: "${quote}"` : ''}`;
}
