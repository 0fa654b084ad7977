import type { Range } from '../../domain/text.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { DAY_MS, dateOf, readOffset } from './calendar.ts';
import { type Chrono, localNoon } from './chrono.ts';

export interface Zone extends Range {
  name: string;
  /** What it may be on a day, in minutes east of UTC. None for a vague one, such as "your time". */
  offsetsOn(day: number): number[];
}

/** A time of day, with the zone that it is given in. */
export interface Clock {
  time: Quantity;
  zone: Zone | undefined;
}

const PLACE = '\\p{Lu}[\\p{L}]+(?: \\p{Lu}[\\p{L}]+){0,2}';
const NAMES = [
  '(?:UTC|GMT) ?[+−-]\\d\\d?(?::?\\d\\d)?',
  '[A-Z][a-z]+(?:/[A-Z][A-Za-z_]+){1,2}',
  `(?:your local|your|my|our|local|${PLACE}) [Tt]ime(?: ?zone)?`,
  'Eastern|Central|Mountain|Pacific|[A-Z]{2,4}|utc|gmt|[ecmp][sd]t',
  '(?:Ihrer|deiner|\\p{Lu}\\p{L}+er) Zeit|Ortszeit',
  `heure (?:locale|de ${PLACE})|hora (?:local|de ${PLACE})`,
  'МСК|мск|по Москве|по \\p{L}+ времени',
].join('|');
const ZONE = new RegExp(`(?<!\\p{LC})(?:${NAMES})(?![\\p{LC}/])|(?:北京|当地)时间`, 'gu');
/** Away from a time, "CT" is likelier a state or a scan. */
const DECLARES = /(?:time ?zone|tz|times|hours)\b(?:\W+(?:is|are|in|shown|given|listed))*\W+$/i;
const UNMISTAKABLE = /^(?:UTC|GMT)|\//i;

/** Names that are no city in `Intl`'s list. */
const ALIASES: [RegExp, string][] = [
  [/^Eastern(?: Standard| Daylight)?(?: time|$)/i, 'America/New_York'],
  [/^Central(?: Standard| Daylight)?(?: time|$)/i, 'America/Chicago'],
  [/^Mountain(?: Standard| Daylight)?(?: time|$)/i, 'America/Denver'],
  [/^Pacific(?: Standard| Daylight)?(?: time|$)/i, 'America/Los_Angeles'],
  [/^Central European/, 'Europe/Paris'],
  [/^(?:UK|British) /, 'Europe/London'],
  [/мск|моск/i, 'Europe/Moscow'],
  [/Beijing|北京/, 'Asia/Shanghai'],
];
/** Other meanings than chrono's. People also write "EST" all the year round. */
const ALSO: Record<string, string[]> = {
  EST: ['America/New_York'],
  CST: ['America/Chicago', 'Asia/Shanghai'],
  MST: ['America/Denver'],
  PST: ['America/Los_Angeles'],
  IST: ['Europe/Dublin', 'Asia/Jerusalem'],
};

/** The times among a text's quantities. */
export function findClocks(text: string, quantities: Quantity[], chrono: Chrono): Clock[] {
  const times = quantities.filter(({ kind }) => kind === 'time');
  if (!times.length) return [];
  const zones = findZones(text, chrono);
  const clocks = times
    .filter((time) => !zones.some(({ start, end }) => start <= time.start && time.start < end))
    .map((time): Clock => ({ time, zone: zones.find((zone) => isBeside(text, time, zone)) }));
  const declared = zones.find((zone) => !clocks.some((clock) => clock.zone === zone) && isDeclared(text, zone));
  // In "from 9 to 11 am EST" both share a zone; in "3 pm (10 am EST)" they do not.
  for (const [at, clock] of [...clocks.entries()].reverse()) {
    const next = clocks[at + 1];
    const isShared = next && !/[(/;]/.test(text.slice(clock.time.end, next.time.start));
    clock.zone ??= isShared ? next.zone : declared;
  }
  return clocks;
}

/** The zone of a text that gives it for others: "All times are UTC", or a record's field. */
export function findDeclaredZone(text: string, chrono: Chrono): Zone | undefined {
  return findZones(text, chrono).find((zone) => isDeclared(text, zone));
}

function isBeside(text: string, time: Range, zone: Zone): boolean {
  if (zone.name.endsWith('时间')) return zone.end <= time.start && time.start - zone.end < 14;
  return time.end <= zone.start && /^[\s,(*]*(?:in )?$/.test(text.slice(time.end, zone.start));
}

function isDeclared(text: string, { name, start }: Zone): boolean {
  return UNMISTAKABLE.test(name) || DECLARES.test(text.slice(Math.max(0, start - 40), start));
}

function findZones(text: string, chrono: Chrono): Zone[] {
  return Array.from(text.matchAll(ZONE)).flatMap(({ 0: name, index: start }) => {
    const offsetsOn = readZone(name, chrono);
    return offsetsOn ? [{ name, start, end: start + name.length, offsetsOn }] : [];
  });
}

function readZone(name: string, chrono: Chrono): Zone['offsetsOn'] | undefined {
  const fixed = readOffset(name);
  if (fixed !== undefined) return () => [fixed];
  if (/^[a-z]{2,4}$/i.test(name)) {
    const offsetOn = (day: number) =>
      chrono.parse(`12:00 ${name}`, localNoon(dateOf(day)))[0]?.start.get('timezoneOffset') ?? [];
    const offsetsOn = (day: number) =>
      [offsetOn(day), ...(ALSO[name.toUpperCase()] ?? []).map((id) => offsetIn(id, day))].flat();
    return offsetsOn(0).length ? offsetsOn : undefined;
  }
  const id = ALIASES.find(([alias]) => alias.test(name))?.[1] ?? findCity(name);
  if (id) return (day) => [offsetIn(id, day)];
  return name.includes('/') ? undefined : () => [];
}

function findCity(name: string): string | undefined {
  const words = `_${name.replace(/[ /]/g, '_')}_`;
  return Intl.supportedValuesOf('timeZone').find((id) => words.includes(`_${id.split('/').at(-1)}_`));
}

function offsetIn(timeZone: string, day: number): number {
  const noon = new Date((day + 0.5) * DAY_MS);
  return readOffset(noon.toLocaleString('en', { timeZone, timeZoneName: 'longOffset' })) ?? 0;
}
