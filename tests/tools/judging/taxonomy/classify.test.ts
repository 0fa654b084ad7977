import { expect, test } from 'vitest';
import type { Labelled } from '../../../../domain/labelled.ts';
import { classNamed } from '../../../../tools/judging/taxonomy/classes.ts';
import { classify } from '../../../../tools/judging/taxonomy/classify.ts';

const SOURCE = 'Ada Ferro hired Ben Okoro in 2004. The shop has 12 bicycles and 8 scooters. Sales rose.';

test.each<[string, Labelled['label'], string]>([
  ['The shop has [15] bicycles.', 'refuted', 'number'],
  ['Sales rose. Ada Ferro hired Ben Okoro in [2006].', 'refuted', 'date'],
  ['The shop has 20 vehicles.', 'supported', 'arithmetic'],
  ['Ada Ferro hired [Cleo Marsh] in 2004.', 'refuted', 'entity'],
  ['[Ben Okoro] hired [Ada Ferro] in 2004.', 'refuted', 'role'],
  ['The shop [does not have] scooters.', 'refuted', 'negation'],
  ['The shop has [only] bicycles.', 'refuted', 'qualifier'],
  ['The shop has more bicycles than scooters.', 'supported', 'comparison'],
  ['Sales [fell].', 'refuted', 'paraphrase'],
  ['The shop has 12 [electric] bicycles.', 'unsupported', 'invention'],
  ['Thanks for asking!', 'no-claims', 'non-claim'],
])('%s (%s) needs %s', async (marked, label, name) => {
  const faults = Array.from(marked.matchAll(/\[(.*?)\]/g), ({ 1: words = '', index }, count) => {
    return { start: index - 2 * count, end: index - 2 * count + words.length };
  });
  const request = { text: marked.replace(/[[\]]/g, ''), sources: [SOURCE], language: 'en' };
  expect(await classify({ request, label, faults, class: 'structured' })).toBe(name);
});

test('a claim about a record is structured', async () => {
  const request = { text: 'The cafe has WiFi.', sources: ['{"cafe":"Juniper","wifi":true}'] };
  expect(await classify({ request, label: 'supported' })).toBe('structured');
});

test('finer names map onto the classes, and others do not', () => {
  expect(['unit', 'role', 'billing', undefined].map(classNamed)).toEqual(['number', 'role', undefined, undefined]);
});
