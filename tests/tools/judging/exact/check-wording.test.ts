import { expect, test } from 'vitest';
import { checkWording } from '../../../../tools/judging/exact/check-wording.ts';
import { applyEdits } from '../../../../tools/text/edits.ts';
import { readBlock, startReading } from '../../../../tools/text/read-block.ts';
import { faultIn } from '../../mending/fault.ts';

function mend(text: string, source: string): string {
  const [sentence] = readBlock(text, startReading({}, 'en')).sentences;
  const faults = checkWording(sentence, faultIn('⟦x⟧', source).passages);
  return applyEdits(
    text,
    faults.map(({ range, mend }) => ({ ...range, ...(mend as { replacement: string }) })),
  );
}

test.each([
  ['We will refund your ticket.', 'The operator may, if it chooses, refund a ticket.', 'We may refund your ticket.'],
  ['The rate rose by 3%.', 'The rate rose 3 percentage points.', 'The rate rose by 3 percentage points.'],
  ['It fell by 1 percent.', 'It went from 5% to 4%.', 'It fell by 1 percentage point.'],
])('%s', (text, source, mended) => {
  expect(mend(text, source)).toBe(mended);
});

test.each([
  ['You will be able to cancel the order.', 'You may cancel the order.'],
  ['We will refund your ticket.', 'We may refund a ticket. We will refund a ticket bought online.'],
  ['We will send a letter.', 'The court may order a hearing.'],
  ['Sales rose by 3%.', 'Sales rose by 3%, and the margin by 3 percentage points.'],
  ['The rate is 3%.', 'The rate rose by 3 percentage points, to 3%.'],
])('nothing is wrong with: %s', (text, source) => {
  expect(mend(text, source)).toBe(text);
});
