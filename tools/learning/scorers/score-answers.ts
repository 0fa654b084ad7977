import { meanOf, ratio, sumOf } from '../../lists/sums.ts';
import { calibrationError } from './calibration.ts';
import { accuracy, auc, balancedAccuracy, f1, precision, recall } from './detection.ts';
import type { Metrics } from './estimate.ts';
import type { Mark } from './mark-answer.ts';
import { type Placed, type Scores, score } from './scores.ts';
import { spanF1 } from './spans.ts';

type Marks = readonly Mark[];

const DETECTION: Metrics<Mark> = { precision, recall, f1, auc, accuracy, balancedAccuracy };

export const ANSWER_METRICS: Metrics<Mark> = {
  ...DETECTION,
  threeWayAccuracy,
  spanF1: (marks) => spanF1(marks.flatMap(({ characters }) => characters ?? [])),
  calibrationError: (marks) => calibrationError(marks.flatMap(({ claims }) => claims)),
  cleanAnswersEdited(marks) {
    const clean = marks.flatMap(({ faulty, edits }) => (faulty ? [] : (edits ?? [])));
    return meanOf(clean, ({ made }) => made > 0);
  },
  faultsEdited: (marks) => ratio(countEdits(marks, 'faultsEdited'), countEdits(marks, 'faults')),
  editsOnFault: (marks) => ratio(countEdits(marks, 'onFault'), countEdits(marks, 'made')),
  movedCloser: (marks) => meanOf(gainsOf(marks), (gain) => gain > 0),
  movedFurther: (marks) => meanOf(gainsOf(marks), (gain) => gain < 0),
};

export function scoreAnswers(marks: (Mark & Placed)[]): Scores {
  return score<Mark & Placed>(marks, ANSWER_METRICS, DETECTION);
}

/** Only where every fault is labelled with its kind. A verdict of `no-claims` or `disputed` matches no label. */
function threeWayAccuracy(marks: Marks): number | null {
  if (marks.some(({ label }) => label === 'faulty')) return null;
  const claims = marks.filter(({ label }) => label !== 'no-claims');
  return meanOf(claims, ({ label, verdict }) => label === verdict);
}

function countEdits(marks: Marks, count: keyof NonNullable<Mark['edits']>): number {
  return sumOf(marks, ({ edits }) => edits?.[count] ?? 0);
}

function gainsOf(marks: Marks): number[] {
  return marks.flatMap(({ gain }) => gain ?? []);
}
