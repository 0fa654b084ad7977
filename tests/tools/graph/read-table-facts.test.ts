import { expect, test } from 'vitest';
import { readTableFacts } from '../../../tools/graph/read-table-facts.ts';

const valuesOf = (text) => readTableFacts(text).facts.map(([, , value]) => value);

test('a product is named by its name, though a code comes first', () => {
  const { entities } = readTableFacts('SKU,Product name,Price\nX-1,Nordic Desk,99\n');
  expect(entities.map(({ names }) => names)).toEqual([['Nordic Desk']]);
});

test.each([
  ['Name;Price (€)\nA;1.299,00\nB;1\u00a0450,50\nC;2.100\n', ['€1299.00', '€1450.50', '€2100']],
  ['Name;Price ($)\nA;59.90\nB;1,250\n', ['$59.90', '$1,250']],
  ['Name;Weight (kg)\nA;1,250\nB;2.125\n', ['1.250 kg', '2.125 kg']],
])('numbers are read as their table writes them: %j', (text, values) => {
  expect(valuesOf(text)).toEqual(values);
});

test('commas part a list of words, and not a name', () => {
  const text = 'Name,Colour,Town\nA,"Red, Blue","Albion, Oregon"\nB,Blue,Porto\n';
  expect(valuesOf(text)).toEqual(['Red', 'Blue', 'Albion, Oregon', 'Blue', 'Porto']);
  expect(readTableFacts(text).relations.map(({ functional }) => functional)).toEqual([false, true]);
});
