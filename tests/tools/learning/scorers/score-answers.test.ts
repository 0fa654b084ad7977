import { expect, test } from 'vitest';
import type { Labelled } from '../../../../domain/labelled.ts';
import type { Report } from '../../../../domain/report.ts';
import { markAnswer } from '../../../../tools/learning/scorers/mark-answer.ts';
import { scoreAnswers } from '../../../../tools/learning/scorers/score-answers.ts';
import { reportOn, spanIn } from './reports.ts';

const [PRICE, COLOUR] = ['It costs 40 euros.', 'It is green.'];
const text = `${PRICE} ${COLOUR}`;
const answer = (label: Labelled['label'], ...faults: string[]): Labelled => ({
  request: { text },
  label,
  faults: faults.map((words) => spanIn(text, words)),
});
const priceRefuted = (replacements = {}) =>
  reportOn(
    text,
    [
      [PRICE, 'refuted', 0.1, '40'],
      [COLOUR, 'supported', 0.9],
    ],
    replacements,
  );

function valuesOf(...pairs: [Labelled, Report][]) {
  const { metrics } = scoreAnswers(pairs.map((pair, at) => ({ ...markAnswer(...pair), group: String(at) })));
  return Object.fromEntries(Object.entries(metrics).map(([name, { value }]) => [name, Number(value.toFixed(3))]));
}

test('scores a worked example', () => {
  const values = valuesOf(
    [answer('faulty', '40 euros', 'green'), priceRefuted({ 40: '30' })],
    [answer('supported'), reportOn(text, [[COLOUR, 'unsupported', 0.3, 'green']], { green: 'red' })],
    [answer('supported'), reportOn(text, [[PRICE, 'supported', 0.9]])],
  );
  expect(values).toEqual({
    precision: 0.5,
    recall: 1,
    f1: 0.667,
    auc: 1,
    accuracy: 0.667,
    balancedAccuracy: 0.75,
    // 2 characters shared, of 13 labelled and 7 suspected.
    spanF1: 0.2,
    // The bins' gaps are 0.1, 0.7 and 0.8, over 4 claims.
    calibrationError: 0.4,
    cleanAnswersEdited: 0.5,
    faultsEdited: 0.5,
    editsOnFault: 0.5,
  });
});

test('a faulty answer with no located fault says nothing of spans, edits or its several claims', () => {
  const mark = markAnswer(answer('faulty'), priceRefuted({ 40: '30' }));
  expect(mark).toMatchObject({ faulty: true, flagged: true, characters: null, edits: null, claims: [] });
  const alone = markAnswer(answer('faulty'), reportOn(text, [[PRICE, 'supported', 0.9]]));
  expect(alone.claims).toEqual([{ probability: 0.9, holds: false }]);
});

test('three-way accuracy wants the very verdict', () => {
  const values = valuesOf(
    [answer('refuted'), priceRefuted()],
    [answer('unsupported'), priceRefuted()],
    [answer('supported'), reportOn(text, [])],
    [answer('no-claims'), reportOn(text, [])],
  );
  expect(values).toMatchObject({ accuracy: 1, threeWayAccuracy: 0.333 });
});
