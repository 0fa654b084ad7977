import { expect, test } from 'vitest';
import { oppositesOf, oppositionOf } from '../../../tools/text/opposites.ts';

test.each([
  ['rose', 'fell', 'antonym'],
  ['denies', 'admits', 'antonym'],
  ['stopping', 'beginning', 'antonym'],
  ['Always', 'Never', 'quantifier'],
  ['optional', 'required', 'modal'],
  ['fewer', 'more', 'comparison'],
])('%s and %s are opposites', (word, opposite, kind) => {
  expect(oppositesOf(word)).toContain(opposite);
  expect(oppositesOf(opposite)).toContain(word);
  expect(oppositionOf(word)).toBe(kind);
});

test('most words have none', () => {
  expect(['table', 'constructor', ''].flatMap(oppositesOf)).toEqual([]);
});
