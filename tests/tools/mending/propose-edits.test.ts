import { expect, test } from 'vitest';
import { editsOf } from '../../../tools/mending/candidate.ts';
import { CORRECTORS } from '../../../tools/mending/correctors.ts';
import { proposeEdits } from '../../../tools/mending/propose-edits.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { faultIn } from './fault.ts';

/** The statements that would be tried, when `wrong` is the suspect. */
function proposals(statement: string, wrong: string, source: string): string[] {
  const candidates = proposeEdits(faultIn(statement.replace(wrong, '⟦$&⟧'), source), CORRECTORS);
  return candidates.map((candidate) => applyEdits(statement, editsOf(candidate)));
}

test.each([
  ['Do not take more than six doses.', 'six', 'The limit is four doses.', 'Do not take more than four doses.'],
  ['She was a Danish painter.', 'Danish', 'She was an Irish painter.', 'She was an Irish painter.'],
  ['Tarn Mayor Ida Holm signed it.', 'Tarn', 'It was signed in Orlow.', 'Orlow Mayor Ida Holm signed it.'],
  ['Exports fell last year.', 'fell', 'Last year exports rose.', 'Exports rose last year.'],
  ['Orlow sued Tarn Mills.', 'Orlow sued Tarn Mills', 'Tarn Mills sued Orlow.', 'Tarn Mills sued Orlow.'],
  ['We will refund it.', 'will', 'We may refund it.', 'We may refund it.'],
])('%s', (statement, wrong, source, mended) => {
  expect(proposals(statement, wrong, source)[0]).toBe(mended);
});

test.each([
  ['The high is 79 °F (26 °C).', '26', 'The record low is 17 °F.'],
  ['It closes at 9 pm from Monday to Sunday.', '9', 'Monday: 9:00-17:00; Saturday: 10:00-21:00; Sunday: 10:00-14:00'],
  ['Leave the lid open.', 'Leave', 'The lid stays open.'],
  ['It has free WiFi.', 'WiFi', '{"name": "Epic Bowl", "city": "Orlow", "WiFi": "no"}'],
])('nothing is proposed for %s', (statement, wrong, source) => {
  expect(proposals(statement, wrong, source).filter((text) => !text.includes(wrong) && !/not/.test(text))).toEqual([]);
});
