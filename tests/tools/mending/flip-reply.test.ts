import { expect, test } from 'vitest';
import { findReply } from '../../../tools/mending/flip-reply.ts';
import { applyEdits } from '../../../tools/text/edits.ts';

test.each([
  ['Yes.', 'No.'],
  ['**No**, it isn’t.', '**Yes**, it is.'],
  ['Yes, you can!', 'No, you cannot!'],
  ["No, you won't.", 'Yes, you will.'],
  ['Нет.', 'Да.', 'ru'],
  ['Oui !', 'Non !', 'fr'],
])('%s', (text, turned, language = 'en') => {
  const reply = findReply(text, language);
  expect(reply?.isBare).toBe(true);
  expect(applyEdits(text, reply?.edits ?? [])).toBe(turned);
});

test('"No" is a reply only when it is set off', () => {
  expect(findReply('No dogs are allowed.', 'en')).toBeUndefined();
  expect(findReply('No, dogs are allowed.', 'en')?.isBare).toBe(false);
});
