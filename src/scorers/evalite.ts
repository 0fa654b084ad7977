import { type GradeOptions, grade, type Sample } from './grade.ts';

interface Row<Input, Output> {
  input: Input;
  output: Output;
}

export interface GroundednessOptions<Input, Output> extends Omit<GradeOptions, 'threshold'> {
  /** Finds the answer, its context and its question. Defaults: `output`, `input.context` and `input.question`. */
  from?: ((row: Row<Input, Output>) => Partial<Sample>) | undefined;
}

/** For the `scorers` of an eval. */
export function groundedness<Input, Output>({ from, ...options }: GroundednessOptions<Input, Output> = {}) {
  return async (row: Row<Input, Output>) => {
    const { input, output } = row;
    const { context, question }: Partial<Sample> = typeof input === 'string' ? { question: input } : (input ?? {});
    const { score, abstained, reason, report } = await grade(
      { output, context, question, ...from?.(row) },
      options,
      'Give each `input` a `context`, or find it with `from`.',
    );
    const description = "The share of the answer's claims that its evidence supports.";
    return { name: 'Groundedness', description, score, metadata: { reason, abstained, report } };
  };
}
