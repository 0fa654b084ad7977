import { expect, test } from 'vitest';
import { exactFaults } from '../../../agents/exact-faults.ts';

const sources = [
  'Unworn jackets can be returned within 30 days.',
  'Parcels leave the warehouse every Tuesday.',
  'Jackets come in red. Prices are fixed for 30 days.',
];
const RETURNS = 'Unworn jackets can be returned within 30 days';
const PARCELS = 'parcels leave the warehouse every Tuesday';

test.each([
  [`${RETURNS} [1].`, []],
  [`${RETURNS} [2].`, ['[2]']],
  [`${RETURNS} [4].`, ['[4]']],
  [`${RETURNS} (Source 7).`, ['(Source 7)']],
  [`${RETURNS} [1][2].`, ['[2]']],
  [`${RETURNS} [1], and ${PARCELS} [2].`, []],
  [`${RETURNS} [2], and ${PARCELS} [1].`, ['[2]', '[1]']],
  [`${RETURNS}, and ${PARCELS} [1, 2].`, []],
  [`Our ${PARCELS}. ${RETURNS} [1][2].`, []],
  [`${RETURNS} [4].\n\n[4] The returns desk`, []],
  [`${RETURNS} [2].\n\n**References**\n\n1. Shipping\n2. Returns`, []],
  [`${RETURNS} [0]. Our ${PARCELS} [1].`, []],
  ['Sizes lie in the range [4, 12].', []],
  ['Read sizes[9] first.', []],
])('settles %s by its words', async (text, suspects) => {
  expect(await exactFaults({ text, sources })).toMatchObject({ suspects, premises: [] });
});

test('the reason names the right source', async () => {
  const [fault] = (await exactFaults({ text: `${RETURNS} [2].`, sources })).faults;
  expect(fault?.reason).toContain('source 1 does');
  expect(fault?.evidence).toMatchObject([{ passage: { quote: sources[0] }, stance: 'supports' }]);
});

test('the judge reads the cited source alone when its words leave doubt', async () => {
  const request = { text: `${RETURNS} [3].`, sources };
  // A doubtful claim is read again against its best passage.
  const premises = [sources[2], 'Prices are fixed for 30 days.'];
  expect(await exactFaults(request, 0.05)).toMatchObject({ suspects: ['[3]'], premises });
  expect((await exactFaults(request, 0.6)).suspects).toEqual([]);
});

test.each([
  ['[kb-10]', []],
  ['[kb-11]', ['[kb-11]']],
  ['[kb-99]', ['[kb-99]']],
  ['[sic]', []],
])('the mark %s is read as an id', async (mark, suspects) => {
  const named = sources.map((text, at) => ({ text, id: `kb-${10 + at}` }));
  expect((await exactFaults({ text: `${RETURNS} ${mark}.`, sources: named })).suspects).toEqual(suspects);
});

test('an id comes before a position', async () => {
  const named = sources.map((text, at) => ({ text, id: String(2 - at) }));
  expect((await exactFaults({ text: `${RETURNS} [2].`, sources: named })).suspects).toEqual([]);
});

test.each([`passage 1: ${sources[1]}\n\npassage 2: ${sources[0]}`, `${RETURNS}.[2]`])(
  'leaves marks that may point into %s',
  async (source) => expect((await exactFaults({ text: `${RETURNS} [2].`, sources: [source] })).suspects).toEqual([]),
);
