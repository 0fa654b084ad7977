import type { Bound } from './quantity.ts';

/** What `Intl` does not know of a language. Every string is a list separated by commas. */
export interface Vocabulary {
  before: Record<Bound, string>;
  after: Partial<Record<Bound, string>>;
  /** Before a date. */
  earlier: string;
  later: string;
  /** Between the ends of a range. */
  to: string;
  /** Joins a range only after `between`. */
  and: string;
  between: string;
  am: string;
  pm: string;
  oclock: string;
  noon: string;
  midnight: string;
  /** After digits. */
  ordinal: string;
  decade: string;
  century: string;
  beforeChrist: string;
  /** After a year. */
  year: string;
  half: string;
  andAHalf: string;
  scales: Record<number, string>;
  /** More names of units and currencies, by id. */
  units: Record<string, string>;
}
