import type { Passage } from '../../../domain/evidence.ts';
import type { Range } from '../../../domain/text.ts';
import type { Chrono } from '../../moments/chrono.ts';
import type { Clock, Zone } from '../../moments/find-clocks.ts';
import type { RelativeDate } from '../../moments/find-relative-dates.ts';
import type { Quantity } from '../../quantities/quantity.ts';

/** A statement, read for the values that evidence may give in other terms. */
export interface Claimed {
  statement: string;
  language: string;
  quantities: Quantity[];
  clocks: Clock[];
  relatives: RelativeDate[];
  /** The day on which it was written, and the writer's minutes east of UTC, where they are known. */
  today: number | undefined;
  offset: number | undefined;
}

/** A passage, as the recounters before have left it. */
export interface Found extends Passage {
  quantities: Quantity[];
  /** The day of its document. */
  written: number | undefined;
  /** The zone that its document declares for all times. */
  zone(): Zone | undefined;
  /** The last day that it names or, failing that, the passages just before it. */
  lastDate(): Quantity | undefined;
}

export interface Recount {
  /** The passage with its values as the statement would count them. */
  text?: string;
  /** The statement's values that may be right, though no conversion proves it. */
  doubted?: Range[];
}

export type Recounter = (claimed: Claimed, found: Found, chrono: Chrono) => Recount;

export function speaksOfTime({ quantities, relatives }: Claimed): boolean {
  return relatives.length > 0 || quantities.some(({ kind }) => /date|time|weekday/.test(kind));
}

/** The fields of a record or table row that hold a whole number and nothing else. */
export function findNumberFields(text: string) {
  return Array.from(text.matchAll(/(?<=^|; )([^:;]{1,60}): (-?\d+)(?=;|\.?$)/g), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    label: match[1] as string,
    value: Number(match[2]),
  }));
}
