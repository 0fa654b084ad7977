import type { Labelled } from '../../domain/labelled.ts';
import { isFaulty } from '../../tools/learning/scorers/mark-answer.ts';
import { sumOf } from '../../tools/lists/sums.ts';
import type { Evaluation } from '../measure-answers.ts';

/** Of clean answers, and of faulty ones. */
const ENOUGH = { training: 50, heldOut: 15 };

export function warnOfSize(learned: Labelled[], heldOut: Labelled[]): string[] {
  const shortage = (answers: Labelled[], enough: number) => {
    const faulty = sumOf(answers, isFaulty);
    const clean = answers.length - faulty;
    return Math.min(clean, faulty) < enough && `${clean} clean and ${faulty} faulty answers; aim for ${enough} of each`;
  };
  const [toLearn, toMeasure] = [shortage(learned, ENOUGH.training), shortage(heldOut, ENOUGH.heldOut)];
  return [
    ...(toLearn ? [`Too little to learn from: ${toLearn}.`] : []),
    ...(toMeasure ? [`Too little is held out to trust the figures: ${toMeasure}.`] : []),
  ];
}

export function warnOfDecline(before: Evaluation, after: Evaluation): string[] {
  const watched = before.metrics.balancedAccuracy ? ['balancedAccuracy', 'auc'] : ['accuracy'];
  const fallen = watched.flatMap((name) => {
    const [was = 0, is = 0] = [before, after].map(({ metrics }) => metrics[name]?.value);
    return is < was ? `${name} fell from ${was.toFixed(3)} to ${is.toFixed(3)}` : [];
  });
  if (!fallen.length) return [];
  return [`The head got worse on the held-out answers: ${fallen.join(', ')}. Check the labels, or add more.`];
}
