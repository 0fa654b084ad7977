import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLabelled } from '../../src/parse-labelled.ts';

const line = { text: '🙂 It costs 40 euros, or 400 crowns.', sources: ['It costs 30 euros.'], label: 'refuted' };

test("parts the request from its label, and locates words in the request's unit", () => {
  const faults = ['40 euros', { text: 'crowns', verdict: 'unsupported' }, { start: 2, end: 4, text: 'It' }];
  expect(parseLabelled({ ...line, offsets: 'codepoint', faults, id: 'a', group: 7, class: 'price' }, 'answer')).toEqual(
    {
      request: { text: line.text, sources: line.sources, offsets: 'codepoint' },
      label: 'refuted',
      faults: [
        { start: 11, end: 19 },
        { start: 28, end: 34, verdict: 'unsupported' },
        { start: 2, end: 4 },
      ],
      id: 'a',
      group: '7',
      class: 'price',
    },
  );
});

test('a substring is found wherever it stands', () => {
  const around = fc.string({ unit: fc.constantFrom('a', ' ', '🙂', '中') });
  const property = fc.property(around, around, fc.constantFrom('utf16', 'codepoint'), (before, after, offsets) => {
    const [fault] = parseLabelled({ ...line, text: `${before}X🙂${after}`, offsets, faults: ['X🙂'] }, '').faults ?? [];
    const length = (text: string) => (offsets === 'utf16' ? text : [...text]).length;
    expect(fault).toEqual({ start: length(before), end: length(`${before}X🙂`) });
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [{ label: 1 }, /label: expected one of supported, refuted/],
  [{ source: 'x' }, /unknown field "source"/],
  [{ sources: null }, /sources: expected a list/],
  [{ text: ' ' }, /text: it is empty/],
  [{ faults: '40' }, /faults: expected a list/],
  [{ faults: ['50'] }, /faults.0: "50" is not in the text/],
  [{ faults: ['crowns', '40'] }, /faults.1: "40" occurs more than once/],
  [{ faults: [''] }, /give the wrong words/],
  [{ faults: [{ start: 3, text: 'It' }] }, /both start and end/],
  [{ faults: [{ start: 3, end: 99 }] }, /end <= 36/],
  [{ faults: [{ start: 2, end: 4, text: 'It' }] }, /add "offsets": "codepoint"/],
  [{ faults: ['crowns'], label: 'supported' }, /a supported answer has none/],
])('refuses %j', (change, message) => {
  expect(() => parseLabelled({ ...line, ...change }, 'answer')).toThrow(message);
});
