import { expect, test } from 'vitest';
import { findReadings } from '../../../tools/graph/find-readings.ts';
import { indexGraph } from '../../../tools/graph/index-graph.ts';
import { readStatement } from '../../../tools/graph/read-statement.ts';
import { readTableFacts } from '../../../tools/graph/read-table-facts.ts';

const TABLE = `Name,Class,Price ($),Weight (kg),Colour,Material
Aero Kettle,,59.90,1.2,black,steel
Summit 40,Backpack,89,0.95,green,nylon
`;
const index = indexGraph([{ path: 'shop.csv', ontology: readTableFacts(TABLE) }]);

function isRuledOut(statement) {
  const read = readStatement({ statement, language: 'en', topics: [] }, index);
  const value = read.mentions.at(-1);
  return findReadings(read, value, index).some(({ standing }) => standing === 'other-value');
}

test.each([
  'The Summit 40 costs $71.20 after the discount.',
  'The Summit 40 costs $7.50 per month.',
  'The Aero Kettle weighs 2.9 kg when full.',
  'A pair of Aero Kettles costs $110.',
  'The Aero Kettle lid weighs 80 g.',
  'The Summit 40 is also available in black.',
  'The Summit 40 has steel buckles.',
])('a catalogue does not rule out: %s', (statement) => {
  expect(isRuledOut(statement)).toBe(false);
});

test.each([
  'The Summit 40 costs $79.',
  'The Summit 40 costs only $79.',
  'The Summit 40 retails for $79.',
  'The Summit 40 backpack costs $79.',
  'The Summit 40 price is $79.',
  'The Summit 40 costs $89 and the Aero Kettle costs $49.',
  'The Aero Kettle weighs 2 kg.',
  'The Summit 40 is black.',
])('a catalogue rules out: %s', (statement) => {
  expect(isRuledOut(statement)).toBe(true);
});
