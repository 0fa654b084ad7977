import { type GradeOptions, grade } from './grade.ts';

export type GroundednessOptions = Omit<GradeOptions, 'threshold'>;

/** As autoevals' own `Faithfulness` takes them. A harness's other arguments, such as `expected`, are not read. */
export interface GroundednessArgs {
  output: string;
  /** The question, when it is a string. */
  input?: unknown;
  context?: unknown;
  /** Where a Braintrust data set keeps a row's `context`. */
  metadata?: Record<string, unknown> | undefined;
}

/** An answer with no claims scores null, which Braintrust leaves out of a mean, unless `abstention` is set. */
export function createGroundedness(options: GroundednessOptions = {}) {
  return async function Groundedness({ output, input, context, metadata }: GroundednessArgs) {
    const { score, abstained, reason, report } = await grade(
      { output, context: context ?? metadata?.context, question: input },
      options,
      'Pass the scorer a `context`.',
    );
    return {
      name: 'Groundedness',
      score: options.abstention ? score : report.score,
      metadata: { rationale: reason, abstained, report },
    };
  };
}

export const Groundedness = createGroundedness();
