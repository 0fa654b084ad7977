import type { LabelledLine } from '../domain/labelled.ts';
import { type CallOptions, createFactmend, type FactmendOptions } from './create-factmend.ts';
import { type Evaluation, measureAnswers } from './measure-answers.ts';
import { parseLabelledLines } from './parse-labelled.ts';

export type EvaluateOptions = FactmendOptions &
  CallOptions & {
    /** `repair` adds the metrics of its edits. Default: `check`. */
    task?: 'check' | 'repair' | undefined;
    onStep?: (done: number, total: number) => void;
  };

/** Measures the checker on labelled answers. One with no sources is checked against the local corpus, or `evidence`. */
export async function evaluate(
  lines: Iterable<LabelledLine>,
  { task = 'check', signal, onStep, evidence = ['corpus', 'graph'], ...options }: EvaluateOptions = {},
): Promise<Evaluation & { fingerprint: string }> {
  const answers = parseLabelledLines(lines);
  const factmend = createFactmend({ ...options, evidence });
  try {
    const { evaluation } = await measureAnswers(answers, {
      run: (request) => factmend[task](request, { signal }),
      signal,
      onStep,
    });
    return { fingerprint: factmend.fingerprint, ...evaluation };
  } finally {
    await factmend.close();
  }
}
