import type { Range, Replacement } from '../../../domain/text.ts';
import {
  DAY_MINUTES,
  onDay,
  periodOf,
  toPeriod,
  writeClock,
  writePeriod,
  writeWeekday,
} from '../../moments/calendar.ts';
import { type Clock, findClocks, type Zone } from '../../moments/find-clocks.ts';
import { compareQuantities } from '../../quantities/compare-quantities.ts';
import type { Quantity } from '../../quantities/quantity.ts';
import { applyEdits } from '../../text/edits.ts';
import { sliceOf } from '../../text/ranges.ts';
import { type Claimed, type Found, type Recount, type Recounter, speaksOfTime } from './recounter.ts';

/** A time of the evidence, with the date and weekday that stand beside it. */
interface Moment extends Clock {
  date: Quantity | undefined;
  weekday: Quantity | undefined;
  day: number | undefined;
}

/** With no date at all, a time may be in winter or in summer. */
const SEASONS = [1, 7].map((month) => toPeriod(2024, month, 15).first);
/** In characters, from a time to its date. */
const BESIDE = 30;
/** Times that are less than this many minutes apart differ by mistake, not by zone. */
const LEAST_SHIFT = 60;
/** The zones furthest west and east, in minutes. */
const EXTREMES = [-720, 840];

/** The evidence's times, and the dates that they carry along, in the statement's zone. */
export const recountZones: Recounter = (claimed, found, chrono) => {
  if (!speaksOfTime(claimed)) return {};
  const moments = findClocks(found.text, found.quantities, chrono).map((clock) => toMoment(clock, claimed, found));
  if (!moments.length) return {};
  if (!claimed.clocks.length) return recountDays(claimed, found, moments);
  const names = [...new Set(claimed.clocks.map(({ zone }) => zone?.name))];
  const recounts = names.map((name) =>
    recountClocks(
      claimed.clocks.filter(({ zone }) => zone?.name === name),
      moments,
      claimed,
      found,
    ),
  );
  return {
    text: [...new Set(recounts.map(({ text }) => text ?? found.text))].join(' '),
    doubted: recounts.flatMap(({ doubted = [] }) => doubted),
  };
};

function toMoment({ time, zone }: Clock, { today }: Claimed, found: Found): Moment {
  const gapTo = (other: Range) => Math.max(other.start - time.end, time.start - other.end);
  const near = found.quantities.filter((other) => gapTo(other) <= BESIDE).sort((a, b) => gapTo(a) - gapTo(b));
  const date = near.find(({ day }) => day);
  const told = date ?? found.lastDate();
  const day = told && periodOf(told, found.written ?? today ?? SEASONS[1])?.first;
  return { time, zone: zone ?? found.zone(), date, day, weekday: near.find(({ kind }) => kind === 'weekday') };
}

/** For the statement's times that share a zone, or have none. */
function recountClocks(clocks: Clock[], moments: Moment[], claimed: Claimed, found: Found): Recount {
  const zone = clocks[0]?.zone;
  const isNamed = Boolean(zone?.offsetsOn(0).length);
  const foreign = moments.filter((moment) => moment.zone?.name.toLowerCase() !== zone?.name.toLowerCase());
  const says = ({ time }: Clock, minutes: number) =>
    [time, time.alternative].some((reading) => reading?.value === wrap(minutes));
  const isSaid = (moment: Moment, shift: number) => clocks.some((clock) => says(clock, moment.time.value + shift));
  const unmatched = clocks.filter(
    (clock) => !moments.some(({ time }) => compareQuantities(clock.time, time) === 'equal'),
  );
  if (!isNamed && !unmatched.length) return {};

  const options = foreign.map((moment) => ({ moment, shifts: shiftsOf(moment, isNamed ? zone : undefined, claimed) }));
  const [proven] = options.flatMap(({ moment, shifts }) => shifts.filter((shift) => isSaid(moment, shift)));
  // The writer's zone can explain a time, but cannot show it wrong: the answer may speak of another place.
  const moves = options.flatMap(({ moment, shifts }) => {
    const isCertain = isNamed ? shifts.length === 1 : proven !== undefined;
    const shift = shifts.find((one) => one === proven) ?? (isCertain ? shifts[0] : undefined);
    return shift === undefined ? [] : [{ moment, shift }];
  });
  const unsettled = options.filter(
    ({ moment, shifts }) => !moves.some((move) => move.moment === moment) && !(isNamed && shifts.includes(0)),
  );
  const isSlip = (clock: Clock) => moments.some(({ time }) => Math.abs(time.value - clock.time.value) < LEAST_SHIFT);
  const write = (minutes: number) => {
    const twin = clocks.find((clock) => says(clock, minutes));
    const isTwelveHour = clocks.some(({ time }) => time.meridiem);
    return twin?.time.meridiem && twin.time.meridiem.end <= twin.time.end
      ? sliceOf(claimed.statement, twin.time)
      : writeClock(minutes, found.language, isTwelveHour);
  };
  const times = unsettled.length ? unmatched.filter((clock) => !isSlip(clock)).map(({ time }) => time) : [];
  const days = [...claimed.quantities.filter(({ kind, day }) => day || kind === 'weekday'), ...claimed.relatives];
  const leavesDateBehind = moves.some(({ moment, shift }) => !moment.date && daysMoved(moment.time, shift));
  return {
    text: move(found, moves, write, zone?.name),
    doubted: [...times, ...(leavesDateBehind ? days : [])],
  };
}

/** A statement with no time of day may still be a day off by its zone. */
function recountDays(claimed: Claimed, found: Found, moments: Moment[]): Recount {
  const dates = claimed.quantities.filter(({ day }) => day);
  const datesOn = ({ day = Number.NaN, time }: Moment, shift: number) =>
    dates.filter((date) => periodOf(date, day)?.first === day + daysMoved(time, shift));
  const dated = moments.filter(({ day }) => day !== undefined);
  if (dated.some((moment) => datesOn(moment, 0).length)) return {};
  const moves = dated.flatMap((moment) =>
    shiftsOf(moment, undefined, claimed)
      .filter((shift) => daysMoved(moment.time, shift) && (claimed.relatives.length || datesOn(moment, shift).length))
      .slice(0, 1)
      .map((shift) => ({ moment, shift })),
  );
  if (moves.length) {
    const doubted = moves.some(({ moment }) => !moment.date) ? dates : [];
    return { text: move(found, moves, (minutes) => writeClock(minutes, found.language)), doubted };
  }
  const offsets = claimed.offset === undefined ? EXTREMES : [];
  return {
    doubted: dated.flatMap((moment) =>
      offsets.flatMap((offset) =>
        shiftsOf(moment, undefined, { ...claimed, offset }).flatMap((shift) => datesOn(moment, shift)),
      ),
    ),
  };
}

/** The minutes that may take a time into `zone`, or else into the writer's. */
function shiftsOf(moment: Moment, zone: Zone | undefined, { today, offset }: Claimed): number[] {
  const day = moment.day ?? today;
  const shifts = (day === undefined ? SEASONS : [day]).flatMap((on) =>
    (zone?.offsetsOn(on) ?? (offset === undefined ? [] : [offset])).flatMap(
      (to) => moment.zone?.offsetsOn(on).map((from) => to - from) ?? [],
    ),
  );
  return [...new Set(shifts)];
}

function move(
  { text, language }: Found,
  moves: { moment: Moment; shift: number }[],
  write: (minutes: number) => string,
  name = '',
): string {
  const edits = new Map<number, Replacement>();
  const put = ({ start, end }: Range, replacement: string) =>
    edits.has(start) || edits.set(start, { start, end, replacement });
  for (const { moment, shift } of moves) {
    const { time, zone, date, day, weekday } = moment;
    const isOwn = zone && sliceOf(text, zone) === zone.name;
    const days = daysMoved(time, shift);
    // A date that stands further off may serve other things too, so the time takes one of its own.
    const lead = days && !date && day !== undefined ? `${writePeriod(onDay(day + days), language)}, ` : '';
    put(time, lead + write(time.value + shift) + (isOwn || !name ? '' : ` ${name}`));
    if (isOwn) put(zone, name);
    if (date && day !== undefined)
      put(date, days ? writePeriod(onDay(day + days), language, Boolean(date.year)) : sliceOf(text, date));
    if (weekday) put(weekday, days ? writeWeekday(weekday.value + days, language) : sliceOf(text, weekday));
  }
  return applyEdits(
    text,
    [...edits.values()].sort((a, b) => a.start - b.start),
  );
}

const daysMoved = (time: Quantity, shift: number) => Math.floor((time.value + shift) / DAY_MINUTES);
const wrap = (minutes: number) => ((minutes % DAY_MINUTES) + DAY_MINUTES) % DAY_MINUTES;
