import type { Unit } from './quantity.ts';

const DAY = 86_400;
const YEAR = 365.25 * DAY;

/** The size of each unit in its dimension's base unit. An id that `Intl` does not know is the unit's symbol. */
// biome-ignore format: a table
const FACTORS: Record<string, Record<string, number>> = {
  share: { percent: 1 },
  points: { point: 1, bp: 0.01 },
  duration: {
    millisecond: 0.001, second: 1, minute: 60, hour: 3600, day: DAY, week: 7 * DAY, month: YEAR / 12, year: YEAR,
    decade: 10 * YEAR, century: 100 * YEAR,
  },
  length: {
    nm: 1e-9, millimeter: 0.001, centimeter: 0.01, meter: 1, kilometer: 1000, inch: 0.0254, foot: 0.3048, yard: 0.9144,
    mile: 1609.344,
  },
  mass: { µg: 1e-6, mg: 0.001, gram: 1, kilogram: 1000, t: 1e6, ounce: 28.349523125, pound: 453.59237 },
  data: {
    byte: 1, kilobyte: 1e3, megabyte: 1e6, gigabyte: 1e9, terabyte: 1e12, petabyte: 1e15, bit: 0.125, megabit: 125e3,
    gigabit: 125e6, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30,
  },
  bandwidth: { 'megabit-per-second': 1, 'gigabit-per-second': 1000, 'megabyte-per-second': 8 },
  area: { 'm²': 1, 'km²': 1e6, hectare: 1e4, acre: 4046.8564224, 'sq ft': 0.09290304, 'sq mi': 2589988.110336 },
  volume: {
    milliliter: 0.001, liter: 1, 'm³': 1000, gallon: 3.785411784, 'fluid-ounce': 0.0295735295625, tsp: 0.005,
    tbsp: 0.015,
  },
  speed: { 'kilometer-per-hour': 1, 'mile-per-hour': 1.609344, 'meter-per-second': 3.6 },
  temperature: { celsius: 1, fahrenheit: 5 / 9 },
  degrees: { degree: 1 },
  power: { W: 1, kW: 1e3, MW: 1e6, GW: 1e9 },
  energy: { Wh: 1, kWh: 1e3, MWh: 1e6, GWh: 1e9 },
  frequency: { Hz: 1, kHz: 1e3, MHz: 1e6, GHz: 1e9 },
  voltage: { V: 1, kV: 1e3 },
  charge: { mAh: 1 },
  dose: { IU: 1 },
};

export const CURRENCIES =
  'USD EUR GBP JPY CNY RUB INR CHF CAD AUD NZD HKD SGD KRW BRL MXN SEK NOK DKK PLN UAH ZAR'.split(' ');

const money = (id: string, factor = 1): Unit => ({ id, dimension: 'money', factor });

export const UNITS = new Map(
  [
    ...Object.entries(FACTORS).flatMap(([dimension, units]) =>
      Object.entries(units).map(
        ([id, factor]): Unit => ({ id, dimension, factor, offset: id === 'fahrenheit' ? -160 / 9 : 0 }),
      ),
    ),
    ...['$', ...CURRENCIES].map((id) => money(id)),
    money('cent', 0.01),
    money('penny', 0.01),
  ].map((unit) => [unit.id, unit]),
);

/** The currency that a unit of money most likely belongs to. */
export function currencyOf({ id }: Unit): string {
  return id === 'penny' ? 'GBP' : id === '$' || id === 'cent' ? 'USD' : id;
}

/** A bare "$" is any country's dollar, and cents are also the euro's. */
export function sameCurrency(a: Unit, b: Unit): boolean {
  const covers = ({ id }: Unit, other: Unit) =>
    ((id === '$' || id === 'cent') && other.id.endsWith('D')) || (id === 'cent' && other.id === 'EUR');
  return currencyOf(a) === currencyOf(b) || covers(a, b) || covers(b, a);
}

const INTL_UNITS = new Set(Intl.supportedValuesOf('unit'));

export function isIntlUnit({ id }: Unit): boolean {
  return INTL_UNITS.has(id) || id.includes('-per-');
}

/** What a language writes beside each of `counts`; nothing for a unit that `Intl` does not know. */
export function nameUnit(unit: Unit, counts: number[], long: boolean, locale: string): string[] {
  const isCurrency = CURRENCIES.includes(unit.id);
  if (!isCurrency && !isIntlUnit(unit)) return [];
  const format = new Intl.NumberFormat(
    locale,
    isCurrency
      ? { style: 'currency', currency: unit.id, currencyDisplay: long ? 'name' : 'symbol', minimumFractionDigits: 0 }
      : { style: 'unit', unit: unit.id, unitDisplay: long ? 'long' : 'short' },
  );
  return counts.flatMap((count) => {
    const names = format.formatToParts(count).filter(({ type }) => type === 'unit' || type === 'currency');
    // A name in two pieces, one each side of the number, cannot be matched as a phrase.
    return names.length === 1 ? names.map(({ value }) => value) : [];
  });
}
