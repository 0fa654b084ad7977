import type { Replacement } from '../../../../domain/text.ts';
import { lexiconFor } from '../../../quantities/lexicon.ts';
import { type Part, type Quantity, tidy, writtenAmount } from '../../../quantities/quantity.ts';
import { writeName } from '../../../quantities/restate-moment.ts';
import { nameUnit, UNITS } from '../../../quantities/units.ts';
import { writeNumber, writeOrdinal } from '../../../quantities/write-number.ts';
import { sliceOf } from '../../../text/ranges.ts';
import { withArticle } from '../../../text/with-article.ts';
import { pick } from '../change.ts';

/** Units that are taken for one another. */
const CONFUSED =
  `second,minute,hour hour,day day,week,month month,year kilometer,mile meter,foot centimeter,inch,millimeter
  kilogram,pound gram,ounce megabyte,gigabyte,terabyte liter,gallon celsius,fahrenheit hectare,acre
  kilometer-per-hour,mile-per-hour $,EUR,GBP`
    .split(/\s+/)
    .map((group) => group.split(','));

/** An edit that makes a value a little different, in the same format. */
export function otherValue(
  text: string,
  quantity: Quantity,
  language: string,
  random: () => number,
): Replacement | undefined {
  const lexicon = lexiconFor(language);
  const step = (most: number) => Math.ceil(random() * most) * (random() < 0.5 ? -1 : 1);
  const cycle = (value: number, size: number) => ((value - 1 + step(3) + size) % size) + 1;
  const write = (part: Part | undefined, writer: (value: number, model: string) => string | undefined) => {
    const replacement = part && writer(part.value, sliceOf(text, part));
    return part && replacement ? [{ start: part.start, end: part.end, replacement }] : [];
  };
  const { kind, number, year, month, day, hour, minute } = quantity;
  const writers: Partial<Record<Quantity['kind'], () => Replacement[]>> = {
    date: () => [
      ...write(year, (value, model) => (/^\d{4}$/.test(model) ? String(value + step(5) * quantity.step) : undefined)),
      ...write(month, (value, model) =>
        /\d/.test(model) ? undefined : writeName(cycle(value, 12), model, value, lexicon.calendar.months),
      ),
      ...write(day, (value, model) => writeOrdinal(cycle(value, 28), model, lexicon)),
    ],
    time: () => [
      ...write(hour, (value, model) =>
        writeNumber(value > 12 ? 12 + cycle(value - 12, 11) : cycle(value, 11), model, value, lexicon),
      ),
      ...write(minute, (value) => (value === 30 ? '00' : '30')),
    ],
    weekday: () => write(number, (value, model) => writeName(cycle(value, 7), model, value, lexicon.calendar.weekdays)),
    ordinal: () => write(number, (value, model) => writeOrdinal(value + Math.abs(step(3)), model, lexicon)),
    version: () =>
      write(number, (_, model) => model.replace(/\d+$/, (last) => String(Number(last) + Math.abs(step(3))))),
  };
  const amounts = () => write(number, (value, model) => writeNumber(nearby(value, step(4)), model, value, lexicon));
  const edit = pick((writers[kind] ?? amounts)(), random);
  return edit && withArticle(text, edit, language);
}

/** Moves the last figure that is not a zero, and stays in the plural. */
function nearby(value: number, steps: number): number {
  const [digits = '', exponent = ''] = value.toExponential().split('e');
  const size = 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0));
  const moved = tidy(value + steps * size);
  // A value of up to five may be a rating.
  if (value > 2 && value <= 5 && moved > 5) return tidy(value - size);
  return moved > 0 && moved !== 1 ? moved : tidy(value + Math.abs(steps) * size);
}

/** An edit that keeps the figure and changes its unit. */
export function otherUnit(
  text: string,
  quantity: Quantity,
  language: string,
  random: () => number,
): Replacement | undefined {
  const { unit, number } = quantity;
  if (!unit || !number || quantity.range || language !== 'en') return undefined;
  const others = CONFUSED.flatMap((ids) => (ids.includes(unit.id) ? ids.filter((id) => id !== unit.id) : []));
  const other = UNITS.get(pick(others, random)?.replace('$', 'USD') ?? '');
  const count = text[number.end] === '-' ? 1 : writtenAmount(quantity);
  const [replacement] = other ? nameUnit(other, [count], unit.long, language) : [];
  return replacement ? { start: unit.start, end: unit.end, replacement } : undefined;
}
