import type { LabelledLine } from '../domain/labelled.ts';
import { CLASS_NAMES, CLASSES, classNamed, type ReasoningClass } from '../tools/judging/taxonomy/classes.ts';
import { classify } from '../tools/judging/taxonomy/classify.ts';
import { loadDiagnosticSet } from '../tools/judging/taxonomy/load-diagnostic-set.ts';
import { accuracy } from '../tools/learning/scorers/detection.ts';
import { type Estimates, estimate, type Metrics } from '../tools/learning/scorers/estimate.ts';
import type { Mark } from '../tools/learning/scorers/mark-answer.ts';
import { meanOf, sumOf } from '../tools/lists/sums.ts';
import { type EvaluateOptions, evaluate } from './evaluate.ts';
import type { AnswerResult } from './measure-answers.ts';
import { parseLabelledLines } from './parse-labelled.ts';
import type { RunSummary } from './run-requests.ts';

export type DiagnoseOptions = Omit<EvaluateOptions, 'task'>;

export interface ClassDiagnosis {
  name: ReasoningClass;
  description: string;
  records: number;
  /** Of all the records. */
  share: number;
  /** How many of its records were checked; the metrics cover only those. */
  checked: number;
  metrics: Estimates;
}

export interface Diagnosis extends RunSummary {
  fingerprint: string;
  /** How many records were given their class by rule, for want of a `class` from the taxonomy. */
  guessed: number;
  groups: number;
  metrics: Estimates;
  /** Every class, in the taxonomy's order. */
  classes: ClassDiagnosis[];
  results: AnswerResult[];
}

const METRICS: Metrics<Mark> = {
  accuracy,
  exactVerdict: (marks) =>
    meanOf(marks, ({ label, verdict, flagged }) => (label === 'faulty' ? flagged : label === verdict)),
};

/** Measures the checker on each class of reasoning, on labelled answers or else on the built-in diagnostic set. */
export async function diagnose(lines?: Iterable<LabelledLine>, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const given = [...(lines ?? (await loadDiagnosticSet()))];
  const answers = parseLabelledLines(given);
  const names: ReasoningClass[] = [];
  for (const answer of answers) {
    options.signal?.throwIfAborted();
    names.push(classNamed(answer.class) ?? (await classify(answer)));
  }
  const classed = given.map((line, at) => ({ ...line, class: names[at] }));
  const { classMeans: _, ...evaluation } = await evaluate(classed, options);

  const marks = evaluation.results.filter((result) => result.status === 'checked');
  const classes = CLASS_NAMES.map((name): ClassDiagnosis => {
    const records = sumOf(names, (other) => other === name);
    const own = marks.filter((mark) => mark.class === name);
    const { description } = CLASSES[name];
    return {
      name,
      description,
      records,
      share: records / names.length,
      checked: own.length,
      metrics: estimate(own, METRICS),
    };
  });
  const guessed = sumOf(answers, (answer) => !classNamed(answer.class));
  return { ...evaluation, guessed, metrics: estimate(marks, METRICS), classes };
}
