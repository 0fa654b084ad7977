import { badInput } from '../../domain/errors.ts';
import { type GradeOptions, grade } from './grade.ts';

export interface AssertionOptions extends GradeOptions {
  /** The variable, or else the field of the provider's metadata, that holds the sources. Default: `context`. */
  contextVar?: string | undefined;
  /** The same for the question. Default: `query`, then `question`. */
  queryVar?: string | undefined;
}

interface Assertion {
  value?: unknown;
  threshold?: number | undefined;
  assert?: Assertion[] | undefined;
}

/** The part of promptfoo's `AssertionValueFunctionContext` that is read. */
export interface AssertionContext {
  vars?: Record<string, unknown> | undefined;
  config?: AssertionOptions | undefined;
  providerResponse?: { metadata?: Record<string, unknown> | undefined } | undefined;
  test?: { assert?: Assertion[] | undefined } | undefined;
}

/** For an assertion file of your own. An assertion's `config` wins over these options. */
export function createAssertion(options: AssertionOptions = {}) {
  return async (output: unknown, { vars, config, providerResponse, test }: AssertionContext) => {
    if (test?.assert?.some(hasOwnThreshold)) {
      throw badInput("promptfoo does not apply this assertion's `threshold`. Move it under `config`.");
    }
    const { contextVar = 'context', queryVar, ...rest } = { ...options, ...config };
    const find = (name: string) => vars?.[name] ?? providerResponse?.metadata?.[name];
    const question = queryVar ? find(queryVar) : (find('query') ?? find('question'));
    const { pass, score, reason, abstained, report } = await grade(
      { output, context: find(contextVar), question },
      rest,
      `Give the test a variable "${contextVar}", or name another with \`contextVar\` in \`config\`.`,
    );
    return { pass, score, reason, namedScores: { abstained: Number(abstained) }, metadata: { report } };
  };
}

/** In promptfoo: `{type: javascript, value: 'package:factmend/promptfoo:grounded'}`. */
export const grounded = createAssertion();

function hasOwnThreshold({ value, threshold, assert }: Assertion): boolean {
  return assert?.some(hasOwnThreshold) ?? (threshold !== undefined && String(value).startsWith('package:factmend/'));
}
