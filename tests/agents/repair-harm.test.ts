import { expect, test } from 'vitest';
import { openChecker, quickSettings } from '../support/checker.ts';

const factmend = openChecker(quickSettings());
const repair = async (text: string, sources: unknown[], more = {}) =>
  (await factmend.repair({ text, sources, ...more })).repair.text;

test.each([
  ['advice to get help', 'If you have chest pain, call 911 at once.', 'Velotrin can cause nausea.'],
  ['a round conversion', 'Set the oven to 350 °F.', 'Heat the oven to 180 °C.'],
  ['the price of a pair', 'Two lockers cost $75 a term.', 'Lockers cost $30 a term, and a second costs $45.'],
  ['a date in another format', 'They should arrive on Saturday, March 14.', '{"order": "A-1042", "eta": "2026-03-14"}'],
  [
    'what the user asked to have drafted',
    'I would like to take 10 days of leave from 3 June.',
    'Leave must be approved by your manager.',
    'Draft a request for 10 days of leave from 3 June.',
  ],
])('it stays: %s', async (_, text, source, question = undefined) => {
  expect(await repair(text, [source], question && { question })).toBe(text);
});

test('an answer is not mended by changing the subject', async () => {
  const source = 'You can return unused items within 30 days of delivery. Gift cards cannot be returned.';
  const question = 'Can I return a gift card?';
  const mended = await repair('Yes, you can return gift cards within 30 days of delivery.', [source], { question });
  expect(mended).toContain('gift cards');
});

test("an open source's figure is not put where only a private one says that it belongs", async () => {
  const text = 'Bob Renn earns $90,000 a year.';
  const secret = { text: 'Bob Renn earns $70,000 a year.', private: true };
  expect(await repair(text, [secret, 'Alice Moor earns $70,000 a year.'])).toBe(text);
  expect(await repair(text, [secret, 'The salary of Bob Renn is $70,000 a year.'])).toBe(secret.text);
});

test('a wrong year is not mended where it is the year of something else', async () => {
  const text = 'Ellery was born in 1961. The Berlin Wall went up in 1961.';
  expect(await repair(text, ['Ellery was born in 1951.'], { unsupported: 'keep' })).toBe(text.replace('1961', '1951'));
});
