import { expect, test } from 'vitest';
import { findOrNull } from '../../agents/flag-manipulation.ts';

test('a head that breaks in any way leaves the text unscreened', async () => {
  const broken = () => Promise.reject(new RangeError('offset is out of bounds'));
  expect(await findOrNull(broken, 'Those crooks.', 'en')).toBeNull();
  expect(await findOrNull(async () => [], 'It opens at nine.', 'en')).toEqual([]);
});
