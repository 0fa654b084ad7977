import { describe, expect, test } from 'vitest';
import { openChecker, quickSettings } from '../support/checker.ts';

const factmend = openChecker(quickSettings());

const INN = `The Heron Inn in Orlow has twelve rooms. Guests can use a sauna and a garden. Pets are not permitted.
Some rooms have a balcony. Breakfast costs $14. The roof is made of slate. Ida Holm has run the inn since 2009.
Tarn Hotels bought Orlow Lodges in 2021. Ida Holm said: "We will never close the garden to our neighbours."`;
const repair = async (text: string, more = {}) => (await factmend.repair({ text, sources: [INN], ...more })).repair;

test.each([
  [
    'Boats are registered on Form B-19.',
    'To register a boat, complete Form B-63.',
    'Boats are registered on Form B-63.',
  ],
  [
    'The racks take boats up to 6 metres long.',
    'A boat may be kept on the racks if it is no longer than 3 metres.',
    'The racks take boats up to 3 metres long.',
  ],
  [
    'The score is the work of Ben Sarrow.',
    'The film was directed by Ben Sarrow. Its score was composed by Lisa Amadou.',
    'The score is the work of Lisa Amadou.',
  ],
])('%s is mended from other wording', async (text, source, mended) => {
  expect((await repair(text, { sources: [source] })).text).toBe(mended);
});

test('a right conversion in brackets is not cut', async () => {
  const text = 'Average high temperature: 79 °F (26 °C)';
  expect((await repair(text, { sources: ['The town has an average high of just 79 degrees.'] })).text).toBe(text);
});

test('a null field refutes nothing, whatever stands beside it', async () => {
  const sources = ['{"name": "Biscuit", "good_with_children": true, "good_with_cats": null}'];
  expect((await factmend.check({ text: 'Biscuit gets along well with cats.', sources })).verdict).toBe('unsupported');
});

describe('the smallest edit is made', () => {
  test.each([
    ['All rooms have a balcony.', 'Some rooms have a balcony.'],
    ['Orlow Lodges bought Tarn Hotels in 2021.', 'Tarn Hotels bought Orlow Lodges in 2021.'],
    ['The inn has a roof of thatch.', 'The inn has a roof of slate.'],
    ['Guests can use a sauna, a garden and **a tennis court** [1].', 'Guests can use a sauna and a garden [1].'],
    ['Ida Holm, a retired opera singer, has run the inn since 2009.', 'Ida Holm has run the inn since 2009.'],
    ['Breakfast costs $19, which includes a glass of champagne.', 'Breakfast costs $14.'],
    [
      'Ida Holm said: "We will never shut the garden to our neighbours."',
      'Ida Holm said: "We will never close the garden to our neighbours."',
    ],
  ])('%s', async (text, mended) => {
    expect(await repair(text)).toMatchObject({ text: mended, faults: 0, converged: true });
  });

  test.each([
    ['Yes.', 'No.'],
    ['Yes, they are.', 'No, they are not.'],
    ['Yes, pets are permitted.', 'No, pets are not permitted.'],
  ])('a wrong reply is turned: %s', async (text, mended) => {
    expect((await repair(text, { question: 'Are pets allowed at the Heron Inn?' })).text).toBe(mended);
  });
});

test('an error is mended wherever it recurs, before the claim too, but not in code', async () => {
  const text = '## The $19 breakfast\n\nWould you like the $19 breakfast?\n\nBreakfast costs $19. `price($19)`';
  const events = [];
  for await (const event of factmend.events('repair', { text, sources: [INN] })) events.push(event);
  const { repair: result } = events.at(-1).report;
  expect(result.text).toBe(text.replace(/\$19(?!\))/g, '$$14'));
  const emitted = events.flatMap((event) => (event.type === 'edit' ? event.edit.span.start : []));
  expect(emitted.sort((a, b) => a - b)).toEqual(result.edits.map(({ span }) => span.start));
});

test('a heading goes with all that stood under it', async () => {
  const text = '## Rooms\n\nThe inn has twelve rooms.\n\n## Wildlife\n\nA colony of 4,000 puffins nests nearby.\n';
  expect((await repair(text)).text).toBe('## Rooms\n\nThe inn has twelve rooms.\n');
});

test('each edit says why, and from where', async () => {
  expect((await repair('Breakfast costs $19.')).edits).toMatchObject([
    {
      kind: 'correction',
      reason: expect.stringMatching(/contradicts.*19/),
      evidence: [{ source: { id: '1' }, quote: 'Breakfast costs $14.', stance: 'refutes' }],
    },
  ]);
});

describe('text is left alone', () => {
  test.each([
    ['a quotation that cannot be restored', 'A guest wrote that "breakfast costs $19 and is worth every cent".', {}],
    ['a refuted sentence with no clean edit', 'You are welcome to bring your cat along.', { unsupported: 'remove' }],
    ['a sum in minor units', 'You paid $49.99.', { sources: ['{"amount_paid": 4999, "currency": "usd"}'] }],
    ['a time that a zone may explain', 'The call starts at 3 pm.', { sources: ['The call starts at 14:00 UTC.'] }],
  ])('%s', async (_, text, more) => {
    expect((await repair(text, more)).text).toBe(text);
  });

  test('a changeable fact whose evidence is old, which is reported with that date', async () => {
    const text = 'Breakfast costs $19.';
    const report = await factmend.repair({ text, asOf: '2026-05-01', sources: [{ text: INN, date: '2019-03-02' }] });
    expect(report).toMatchObject({ verdict: 'refuted', repair: { text } });
    expect(report.claims[0].reason).toContain('2019');
  });
});

describe('the policy', () => {
  const text = 'Breakfast costs $19. A colony of 4,000 puffins nests nearby.';

  test.each([
    [{ unsupported: 'keep' }, 'Breakfast costs $14. A colony of 4,000 puffins nests nearby.'],
    [{ unsupported: 'mark' }, 'Breakfast costs $14. A colony of 4,000 puffins nests nearby. [unverified]'],
    [{ cite: true, sources: ['The ferry is red.', INN] }, 'Breakfast costs $14 [2].'],
    [{ cite: true, sources: [{ text: `${INN} Breakfast costs $14.`, id: 'menu' }] }, 'Breakfast costs $14 [1].'],
  ])('%j', async (policy, mended) => {
    expect((await repair(text, policy)).text).toBe(mended);
    expect((await repair(mended, policy)).edits).toEqual([]);
  });

  test('keep still mends a figure beside a detail that nothing backs', async () => {
    const { text: mended } = await repair('Breakfast costs $19, which includes a glass of champagne.', {
      unsupported: 'keep',
    });
    expect(mended).toBe('Breakfast costs $14, which includes a glass of champagne.');
  });

  test('a private source that refutes is named as the one that does', async () => {
    const sources = [{ text: 'Bob Renn earns $70,000 a year.', private: true }, 'Alice Moor earns $70,000 a year.'];
    const { claims } = await factmend.check({ text: 'Bob Renn earns $90,000 a year.', sources });
    expect(claims[0].evidence[0]).toMatchObject({ source: { id: '1' }, stance: 'refutes' });
  });

  test('a private source is not cited', async () => {
    const sources = [{ text: INN, private: true }];
    expect((await repair('Breakfast costs $14.', { cite: true, sources })).edits).toEqual([]);
  });
});
