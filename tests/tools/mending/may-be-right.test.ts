import { expect, test } from 'vitest';
import { CORRECTORS } from '../../../tools/mending/correctors.ts';
import { isWorkedOut, needsClosedWorld } from '../../../tools/mending/may-be-right.ts';
import { proposeEdits } from '../../../tools/mending/propose-edits.ts';
import { faultIn } from './fault.ts';

const ORDER = '{"items": [{"name": "lamp", "qty": 2}, {"name": "bulb", "qty": 4}], "total": 61}';

test.each([
  [true, 'Set the oven to ⟦350 °F⟧.', 'Heat the oven to 180 °C.'],
  [false, 'Set the oven to ⟦400 °F⟧.', 'Heat the oven to 180 °C.'],
  [false, 'Set the oven to ⟦175 °C⟧.', 'Heat the oven to 180 °C.'],
  [true, 'It will serve ⟦16⟧.', 'The cake serves eight.', 'How do I double it?'],
  [false, 'It will serve ⟦16⟧.', 'The cake serves eight.', 'How many does it serve?'],
  [true, 'You ordered ⟦six⟧ items in total.', ORDER],
  [false, 'You ordered ⟦seven⟧ items in total.', ORDER],
])('worked out is %s: %s', (expected, marked, source, question = '') => {
  const fault = faultIn(marked, source);
  expect(isWorkedOut(fault, fault.passages, question)).toBe(expected);
});

test.each([
  [
    true,
    'Quill is a language ⟦with static typing⟧.',
    'Quill is a language for general-purpose programming of servers.',
  ],
  [true, 'Quill was influenced by ⟦Haskell⟧.', 'Quill was influenced by Lisp.'],
  [false, 'Quill was created by ⟦Ida Holm⟧.', 'Quill was created by Nora Vance.'],
  [false, 'Orrin is a ⟦saltwater⟧ lake.', 'Orrin is a freshwater lake.'],
])('needing a closed world is %s: %s', (expected, marked, source) => {
  const fault = faultIn(marked, source);
  expect(needsClosedWorld(proposeEdits(fault, CORRECTORS)[0], fault.statement)).toBe(expected);
});
