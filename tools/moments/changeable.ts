import type { Passage } from '../../domain/evidence.ts';
import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { anyWordOf } from '../text/any-word-of.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps } from '../text/ranges.ts';
import { type Period, periodOf, readIsoDate } from './calendar.ts';
import { isPast, verbOf } from './tense.ts';

const OFFICE = anyWordOf(
  'president[ea]?|(?:prime )?minist(?:er|re|ro|ra)|chancellor|governor|mayor|senator|secretary|king|queen|pope|monarch|' +
    'C[EFTO]O|chief|chair\\p{L}*|director|head(?:s|ed)?|manager|coach|captain|leader|le(?:ads|d)|run by|own(?:er|s|ed)|champions?|' +
    '\\p{L}*(?:präsident|kanzler|bürgermeister|geschäftsführer)(?:in)?|présidente?|maire|direct(?:eur|rice)|PDG|alcalde(?:sa)?|' +
    '(?:президент|премьер|министр|мэр|губернатор|директор|глав)\\p{L}{0,2}',
  '总统|总理|首相|主席|市长|首席|总裁',
);
const LATEST = anyWordOf(
  'latest|newest|most recent|current|record|\\p{L}*rekord|neueste\\p{L}?|aktuelle\\p{L}?|actuel(?:le)?|récord|actual|рекорд\\p{L}*|нынешн\\p{L}+',
  '最新|纪录|现任',
);
const NOW = anyWordOf(
  'now|current(?:ly)?|today|at present|these days|derzeit|aktuell|jetzt|actuellement|maintenant|actualmente|ahora|сейчас|теперь',
  '目前|现在',
);
const DATES_ITSELF = {
  before: /(?:as of|as at|last updated|Stand|a fecha de|по состоянию на|截至):? ?(?:the )?$/i,
  after: /^(?: \p{Lu}[\p{L}.]*){0,2} (?:census|estimate)/iu,
};

/** Whether `suspect` is something that a later day may find otherwise: an office, a price, a count, a record. */
export function isChangeable(statement: string, suspect: Range, language: string): boolean {
  const value = findQuantities(statement, language).find((quantity) => overlaps(quantity, suspect));
  if (value?.kind === 'date') return false;
  if (LATEST.test(statement)) return true;
  if (value) return /money|percent|number/.test(value.kind);
  return OFFICE.test(statement) && findNames(statement, language).some((name) => overlaps(name, suspect));
}

/** The time that a statement gives `suspect`: a period that it names, or else its tense. */
export function timeOf(statement: string, suspect: Range, language: string): Period | 'past' | 'present' {
  // The year of "Founded in 1901, it has 300 staff" belongs to another verb.
  const isOwn = (date: Range) =>
    language !== 'en' || verbOf(statement, date)?.start === verbOf(statement, suspect)?.start;
  const [period] = findQuantities(statement, language)
    .filter((date) => date.year && isOwn(date) && !/since $/i.test(statement.slice(0, date.start)))
    .flatMap((date) => periodOf(date) ?? []);
  return period ?? (isPast(statement, suspect, language) ? 'past' : 'present');
}

export const saysNow = (text: string) => NOW.test(text);

/** When a passage was true: by its own "as of 2016", or else by its document's date. */
export function periodOfPassage({ text, language, origin }: Passage): Period | undefined {
  const own = findQuantities(text, language)
    .filter(
      ({ start, end }) => DATES_ITSELF.before.test(text.slice(0, start)) || DATES_ITSELF.after.test(text.slice(end)),
    )
    .flatMap((date) => periodOf(date) ?? [])
    .sort((a, b) => b.last - a.last);
  return own[0] ?? (origin.date ? readIsoDate(origin.date) : undefined);
}
