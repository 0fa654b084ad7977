import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_SETTINGS, parseSetting } from '../../src/parse-setting.ts';

const NAMES = Object.keys(ALL_SETTINGS) as (keyof typeof ALL_SETTINGS)[];

test('a value is read back from its text in a flag or a variable', () => {
  const setting = fc.oneof(
    fc.tuple(fc.constant('threads'), fc.integer({ min: 1 })),
    fc.tuple(fc.constant('strictness'), fc.double({ min: 0, max: 1, noNaN: true })),
    fc.tuple(fc.constant('cite'), fc.boolean()),
    fc.tuple(fc.constant('model'), fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('1', 'true', 'a,b'))),
    fc.tuple(fc.constant('evidence'), fc.subarray(['corpus', 'web', 'fact-checks'], { minLength: 1 })),
  );
  const property = fc.property(setting, ([name, value]) => {
    expect(ALL_SETTINGS[name].parse(parseSetting(name, String(value)))).toEqual(value);
  });
  fc.assert(property, { seed: 1 });
});

test('any text for any setting is taken, or refused with a cause', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.webUrl(), fc.constantFrom('', ' ', ',', '1e999', 'http://['));
  const property = fc.property(fc.constantFrom(...NAMES), text, (name, given) => {
    const { error } = ALL_SETTINGS[name].safeParse(parseSetting(name, given));
    for (const { message } of error?.issues ?? []) expect(message).not.toBe('');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
