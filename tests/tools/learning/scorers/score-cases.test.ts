import { expect, test } from 'vitest';
import { type Case, markCase, scoreCases } from '../../../../tools/learning/scorers/score-cases.ts';
import { reportOn } from './reports.ts';

const [PRICE, COLOUR] = ['It costs 40 euros.', 'It is green.'];
const text = `${PRICE} ${COLOUR}`;
const faulty: Case = {
  id: 'price',
  kind: 'number',
  request: { text },
  verdict: 'refuted',
  wrong: ['40'],
  right: [COLOUR],
  repair: { has: [['30', 'thirty']], lacks: ['40'] },
};
const clean: Case = { ...faulty, verdict: null, wrong: [], repair: 'unchanged' };

test.each([
  ['a mended fault', faulty, reportOn(text, [[PRICE, 'refuted', 0, '40']], { 40: 'Thirty' }), 'detected repaired'],
  ['the wrong verdict', faulty, reportOn(text, [[PRICE, 'unsupported', 0, '40']]), ''],
  ['a claim with no suspects', faulty, reportOn(text, [[PRICE, 'refuted', 0]]), 'detected'],
  ['right words hit', faulty, reportOn(text, [[text, 'refuted', 0, '40', 'green']], { 40: '30', green: '' }), 'harmed'],
  ['a clean answer left alone', clean, reportOn(text, [[PRICE, 'supported', 1]]), 'detected repaired'],
  ['a clean answer edited', clean, reportOn(text, [[PRICE, 'disputed', 0, '40']], { 40: '30' }), 'harmed'],
  ['a clean answer unchecked', clean, reportOn(text, [[PRICE, 'unchecked', 0]]), 'repaired'],
  ['a failure', clean, undefined, ''],
])('marks %s', (_, one, report, expected) => {
  const mark = markCase(one, report);
  expect((['detected', 'repaired', 'harmed'] as const).filter((name) => mark[name]).join(' ')).toBe(expected);
});

test('repaired is a share of the cases that need an edit', () => {
  const marks = [markCase(faulty, reportOn(text, [])), markCase(clean, reportOn(text, []))];
  const { metrics } = scoreCases(marks.map((mark, at) => ({ ...mark, group: String(at) })));
  expect([metrics.detected?.value, metrics.repaired?.value, metrics.harmed?.value]).toEqual([0.5, 0, 0]);
});
