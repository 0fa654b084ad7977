import { dateOf, periodOf } from '../../moments/calendar.ts';
import { isPast } from '../../moments/tense.ts';
import { writtenAmount } from '../../quantities/quantity.ts';
import { applyEdits } from '../../text/edits.ts';
import type { Recounter } from './recounter.ts';

const BIRTH = /(?<!\p{L})(?:born|birth|dob\b|geb(?:oren|urt)|née?\s|naissance|naci|родил|рожд)|出生|生于/iu;
const AGE = {
  before: /\b(?:aged?|is(?: now)?|are|turn(?:ed|s)) $/i,
  after: /^(?:[ -]old\b| alt\b|岁)/,
};
/** An age that is further from today's than this many years is that of some other time. */
const NEAR = 5;

/** A date of birth with the age that it gives on the day of the answer. */
export const recountAge: Recounter = ({ statement, language, today, ...claimed }, { text, quantities }) => {
  const birth = text.search(BIRTH);
  const ages = claimed.quantities.filter((quantity) => {
    const { kind, unit, start, end } = quantity;
    const isMarked = AGE.before.test(statement.slice(0, start)) || AGE.after.test(statement.slice(end));
    // Other languages give an age as years that one has.
    const isAge = isMarked ? unit?.id === 'year' || kind === 'number' : unit?.id === 'year' && language !== 'en';
    return birth >= 0 && isAge && !isPast(statement, quantity, language);
  });
  const [age] = ages;
  const dates = quantities.filter(({ year }) => year);
  const date = dates.find(({ start }) => start > birth) ?? dates.at(-1);
  const born = date && periodOf(date);
  if (!age || !date || !born) return {};
  if (today === undefined) return { doubted: ages };

  const possible = [born.first, born.last].map((day) => yearsBetween(dateOf(day), dateOf(today)));
  const said = writtenAmount(age);
  const years = possible.includes(said) ? said : (possible[0] as number);
  if (Math.abs(years - said) > NEAR) return {};
  if (years !== said && possible[0] !== possible[1]) return {};
  const length = years.toLocaleString(language, { style: 'unit', unit: 'year', unitDisplay: 'long' });
  const wording = language === 'en' ? `now ${length} old` : language === 'zh' ? `${years}岁` : length;
  return { text: applyEdits(text, [{ start: date.end, end: date.end, replacement: ` (${wording})` }]) };
};

function yearsBetween(from: Date, to: Date): number {
  const dayOfYear = (date: Date) => date.getUTCMonth() * 100 + date.getUTCDate();
  return to.getUTCFullYear() - from.getUTCFullYear() - Number(dayOfYear(to) < dayOfYear(from));
}
