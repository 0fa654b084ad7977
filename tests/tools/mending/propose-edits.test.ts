import { expect, test } from 'vitest';
import { editsOf } from '../../../tools/mending/candidate.ts';
import { CORRECTORS } from '../../../tools/mending/correctors.ts';
import { proposeEdits } from '../../../tools/mending/propose-edits.ts';
import { proposeSentence } from '../../../tools/mending/propose-sentence.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { faultIn } from './fault.ts';

/** The statements that would be tried, when `wrong` is the suspect. */
function proposals(statement: string, wrong: string, source: string, language = 'en'): string[] {
  const candidates = proposeEdits(faultIn(statement.replace(wrong, '⟦$&⟧'), source, language), CORRECTORS);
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
  ['She moved to France.', 'France', 'She moved to the Orlow Isles.', 'She moved to the Orlow Isles.'],
  ['She moved to France.', 'France', 'country: Netherlands', 'She moved to the Netherlands.'],
  ['The United States won.', 'United States', 'In the end Spain won.', 'Spain won.'],
  ['She runs the Tarn office.', 'Tarn', 'She runs an office in Orlow.', 'She runs the Orlow office.'],
  ['She lives in Tarn.', 'Tarn', 'She lives by the Orlow office.', 'She lives in Orlow.'],
  ['The Tarn Union sued Orlow.', 'Tarn Union sued Orlow', 'Orlow sued the Tarn Union.', 'Orlow sued the Tarn Union.'],
  ['He died in New Haven, Connecticut.', 'New Haven', 'He died in Orlow.', 'He died in Orlow.'],
  ['He died in Boston, Massachusetts.', 'Massachusetts', 'He died in Salem, Oregon.', 'He died in Salem, Oregon.'],
  ['He died in Dallas, Texas.', 'Dallas', 'He died in Austin, far from his Texas ranch.', 'He died in Austin, Texas.'],
  ['He died in Tarn, Maine.', 'Tarn', 'He died in Salem, Oregon. He loved Maine.', 'He died in Salem, Oregon.'],
  ['Born in Tarn, Lunn studied law.', 'Tarn', 'He was born in Orlow.', 'Born in Orlow, Lunn studied law.'],
  ['Il vit en Italie.', 'Italie', 'Il vit au Portugal.', 'Il vit au Portugal.', 'fr'],
])('a name comes whole, with its article: %s', (statement, wrong, source, mended, language = 'en') => {
  expect(proposals(statement, wrong, source, language)[0]).toBe(mended);
});

test('a Russian name is not put where its ending does not fit', () => {
  const namesFor = (source: string) => proposeEdits(faultIn('Он родился в ⟦Москве⟧.', source, 'ru'));
  expect(namesFor('Его родина — Казань.')).toEqual([]);
  expect(namesFor('Он родился в Казани.')).toMatchObject([{ replacement: 'Казани' }]);
});

test("only a person's last name stands for the whole", () => {
  const repeat = (marked: string, source: string, text: string) =>
    applyEdits(text, proposeEdits(faultIn(marked, source))[0].lesson.apply(text));
  expect(repeat('It is run by ⟦Mark Benson⟧.', 'It is run by Ida Holm.', 'Write to Benson.')).toBe('Write to Holm.');
  const [claim, source] = ['She taught at the ⟦University of Chicago⟧.', 'She taught at Orlow College.'];
  expect(repeat(claim, source, 'Visit Chicago.')).toBe('Visit Chicago.');
  expect(repeat(claim, source, 'Write to the University of Chicago.')).toBe('Write to Orlow College.');
});

test.each([
  ['The high is 79 °F (26 °C).', '26', 'The record low is 17 °F.'],
  ['It closes at 9 pm from Monday to Sunday.', '9', 'Monday: 9:00-17:00; Saturday: 10:00-21:00; Sunday: 10:00-14:00'],
  ['Halcyon finished first.', 'first', 'The winner of last year, Halcyon, did not win.'],
  ['Leave the lid open.', 'Leave', 'The lid stays open.'],
  ['It has free WiFi.', 'WiFi', '{"name": "Epic Bowl", "city": "Orlow", "WiFi": "no"}'],
])('nothing is proposed for %s', (statement, wrong, source) => {
  expect(proposals(statement, wrong, source).filter((text) => !text.includes(wrong) && !/not/.test(text))).toEqual([]);
});

test.each([
  'You are the 311 assistant of the City of Tarn.',
  'You are Civic, the Tarn 311 assistant.',
  'You answer for Tarn 311, and permits are your subject.',
  "You are the city's 311 Helpline.",
  'For permits, call 311.',
])('the figure in a name corrects no count: %s', (source) => {
  expect(proposals('Two permits are allowed.', 'Two', source).join()).not.toContain('311');
});

test.each([
  ['Go to Gate 12 now.', '12', 'Boarding is at Gate 14.', 'Go to Gate 14 now.'],
  ['It has 40 employees.', '40', 'The firm has 35 staff.', 'It has 35 employees.'],
  ['It has 40 pages.', '40', 'She wrote a 35 page report.', 'It has 35 pages.'],
  ['It has 40 employees.', '40', 'It is run by a 35-strong team.', 'It has 35 employees.'],
])("a name's figure still corrects a name, and a count a count: %s", (statement, wrong, source, mended) => {
  expect(proposals(statement, wrong, source)[0]).toBe(mended);
});

test('a sentence that only adds a title is left as it is', () => {
  const source = 'The tower was designed by the engineer Ida Holm.';
  expect(proposals('The tower was designed by Dr. Ida Holm.', 'Dr', source)).toEqual([]);
  expect(proposeSentence(faultIn('The tower was designed by ⟦Dr⟧. Ida Holm.', source))).toEqual([]);
  expect(proposeSentence(faultIn('The tower was ⟦demolished⟧ by Ida Holm.', source))).toHaveLength(1);
});
