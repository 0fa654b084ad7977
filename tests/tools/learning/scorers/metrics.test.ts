import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrationError } from '../../../../tools/learning/scorers/calibration.ts';
import { auc, balancedAccuracy, f1, precision, recall } from '../../../../tools/learning/scorers/detection.ts';
import { estimate } from '../../../../tools/learning/scorers/estimate.ts';
import { score } from '../../../../tools/learning/scorers/scores.ts';
import { compareSpans, spanF1 } from '../../../../tools/learning/scorers/spans.ts';
import { meanOf } from '../../../../tools/lists/sums.ts';

const times = <Item>(count: number, item: Item) => Array.from({ length: count }, () => item);
const share = { share: (records: readonly any[]) => meanOf(records, ({ hit }) => hit) };

test('scores a confusion matrix', () => {
  const records = [
    ...times(3, { faulty: true, flagged: true }),
    ...times(1, { faulty: true, flagged: false }),
    ...times(2, { faulty: false, flagged: true }),
    ...times(4, { faulty: false, flagged: false }),
  ];
  expect([precision, recall, f1].map((metric) => metric(records))).toEqual([3 / 5, 3 / 4, 2 / 3]);
  expect(balancedAccuracy(records)).toBeCloseTo((3 / 4 + 4 / 6) / 2);
});

test('gives null for what the records cannot tell, and 0 for finding nothing', () => {
  const clean = [{ faulty: false, flagged: false, risk: 0 }];
  expect([precision, recall, f1, balancedAccuracy, auc].map((metric) => metric(clean))).toEqual(times(5, null));
  expect(f1([{ faulty: true, flagged: false }])).toBe(0);
  expect([calibrationError([]), spanF1([])]).toEqual([null, null]);
});

test('AUC is the share of faulty-clean pairs in the right order, with ties as halves', () => {
  const risks = fc.array(fc.integer({ min: 0, max: 12 }), { minLength: 1 });
  const property = fc.property(risks, risks, (faulty, clean) => {
    const pairs = faulty.flatMap((a) => clean.map((b) => (Math.sign(a - b) + 1) / 2));
    const records = [...faulty, ...clean].map((risk, at) => ({ risk, faulty: at < faulty.length }));
    expect(auc(records)).toBeCloseTo(meanOf(pairs, Number) as number);
  });
  fc.assert(property, { seed: 1 });
});

test('calibration error weighs each bin by its size', () => {
  const forecasts = [
    ...times(3, { probability: 0.95, holds: true }),
    { probability: 1, holds: false },
    { probability: 0.2, holds: true },
  ];
  expect(calibrationError(forecasts)).toBeCloseTo((4 / 5) * (0.9625 - 0.75) + (1 / 5) * 0.8);
});

test('spans count as sets of characters', () => {
  const spans = fc.array(fc.tuple(fc.nat(30), fc.nat(8)).map(([start, size]) => ({ start, end: start + size })));
  const characters = (ranges: any[]) =>
    new Set(ranges.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at)));
  const property = fc.property(spans, spans, (a, b) => {
    const [labelled, suspected] = [characters(a), characters(b)];
    const shared = [...labelled].filter((at) => suspected.has(at)).length;
    expect(compareSpans(a, b)).toEqual({ labelled: labelled.size, suspected: suspected.size, shared });
  });
  fc.assert(property, { seed: 1 });
});

test('the interval matches the normal approximation for independent records, and is the same each time', () => {
  const records = Array.from({ length: 400 }, (_, at) => ({ group: String(at), hit: at % 2 }));
  const { share: found } = estimate(records, share);
  expect(found?.interval?.[0]).toBeCloseTo(0.5 - 1.96 * 0.025, 1.8);
  expect(found?.interval?.[1]).toBeCloseTo(0.5 + 1.96 * 0.025, 1.8);
  expect(estimate(records, share).share).toEqual(found);
});

test('copies within a group do not narrow the interval, and one group gives none', () => {
  const records = Array.from({ length: 10 }, (_, at) => ({ group: String(at), hit: at % 2 }));
  expect(estimate(times(20, records).flat(), share)).toEqual(estimate(records, share));
  expect(estimate(records.slice(1, 2), share)).toEqual({ share: { value: 1, interval: null } });
});

test('the mean over classes counts each class once', () => {
  const records = [...times(9, { group: 'a', class: 'large', hit: 1 }), { group: 'b', class: 'small', hit: 0 }];
  const { metrics, classMeans, classes } = score(records, share);
  expect([metrics.share?.value, classMeans.share?.value]).toEqual([0.9, 0.5]);
  expect(classes.map(({ name, records }) => `${name} ${records}`)).toEqual(['large 9', 'small 1']);
});
