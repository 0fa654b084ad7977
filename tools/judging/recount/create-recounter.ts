import type { EvidenceQuery, Origin, Passage } from '../../../domain/evidence.ts';
import type { Range } from '../../../domain/text.ts';
import { contextOf } from '../../evidence/passage-index.ts';
import { readIsoDate, readOffset } from '../../moments/calendar.ts';
import type { Chrono } from '../../moments/chrono.ts';
import { findClocks, findDeclaredZone, type Zone } from '../../moments/find-clocks.ts';
import { findRelativeDates } from '../../moments/find-relative-dates.ts';
import { findQuantities } from '../../quantities/find-quantities.ts';
import type { Quantity } from '../../quantities/quantity.ts';
import { recountAge } from './age.ts';
import { recountMinorUnits } from './minor-units.ts';
import type { Claimed, Found, Recounter } from './recounter.ts';
import { recountFromSource, recountToAnswer } from './relative-dates.ts';
import { recountTimestamps } from './timestamps.ts';
import { recountZones } from './zones.ts';

export type Cause = 'minor-units' | 'timestamp' | 'zone' | 'source-date' | 'answer-date';

/** Each reads what those before it wrote: a timestamp becomes a date, which a zone moves, and which is then "tomorrow". */
const RECOUNTERS: [Cause, Recounter][] = [
  ['minor-units', recountMinorUnits],
  ['timestamp', recountTimestamps],
  ['source-date', recountFromSource],
  ['zone', recountZones],
  ['answer-date', recountToAnswer],
  ['answer-date', recountAge],
];

/** How many passages before a time its date may stand. */
const LOOK_BACK = 2;

export interface Recounted {
  /** Only its `text` differs, so it is still quoted exactly. */
  passage: Passage;
  causes: Cause[];
  /** Values of the statement that may be right for a cause which cannot be proved. */
  doubts: (Range & { cause: Cause })[];
}

/** Gives any of a statement's `passages` with its values as the statement would count them. */
export function createRecounter(
  { statement, language }: EvidenceQuery,
  passages: Passage[],
  asOf: string | undefined,
  chrono: Chrono,
): (passage: Passage) => Recounted {
  const quantities = findQuantities(statement, language);
  const claimed: Claimed = {
    statement,
    language,
    quantities,
    clocks: findClocks(statement, quantities, chrono),
    relatives: findRelativeDates(statement, language, quantities, chrono),
    today: dayOf(asOf),
    // A "Z" is how programs write any moment, and says nothing of where the user is.
    offset: readOffset(asOf ?? ''),
  };

  const zones = new Map<Origin, Zone | undefined>();
  function zoneOf(passage: Passage): Zone | undefined {
    const { origin } = passage;
    if (!zones.has(origin)) {
      const timeless = passages.filter((other) => other.origin === origin && !/\d:\d\d|\d ?[ap]\.?m/i.test(other.text));
      zones.set(origin, findDeclaredZone(timeless.map(({ text }) => text).join('\n'), chrono));
    }
    return findDeclaredZone(contextOf(passage).join('\n'), chrono) ?? zones.get(origin);
  }

  return (passage) => {
    const read = (text: string) => ({ text, quantities: findQuantities(text, passage.language) });
    let found: Found = {
      ...passage,
      ...read(passage.text),
      written: dayOf(passage.origin.date),
      zone: () => zoneOf(passage),
      lastDate: () => lastDateOf(passage, passages),
    };
    const causes: Cause[] = [];
    const doubts: Recounted['doubts'] = [];
    for (const [cause, recount] of RECOUNTERS) {
      const { text = found.text, doubted = [] } = recount(claimed, found, chrono);
      doubts.push(...doubted.map(({ start, end }) => ({ start, end, cause })));
      if (text === found.text) continue;
      causes.push(cause);
      found = { ...found, ...read(text) };
    }
    return { passage: causes.length ? { ...passage, text: found.text } : passage, causes, doubts };
  };
}

function lastDateOf({ origin, position }: Passage, passages: Passage[]): Quantity | undefined {
  return passages
    .filter((other) => other.origin === origin && other.position <= position && position - other.position <= LOOK_BACK)
    .sort((a, b) => a.position - b.position)
    .flatMap(({ heading, text, language }) => findQuantities(`${heading}\n${text}`, language))
    .findLast(({ day }) => day);
}

/** Nothing is counted from a mere month or year. */
function dayOf(iso: string | undefined): number | undefined {
  const period = iso ? readIsoDate(iso) : undefined;
  return period?.unit === 'day' ? period.first : undefined;
}
