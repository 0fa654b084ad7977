import type { Range } from '../../domain/text.ts';

export type QuantityKind =
  'number' | 'ordinal' | 'percent' | 'money' | 'measure' | 'date' | 'time' | 'weekday' | 'version';

export type Bound = 'more' | 'at-least' | 'less' | 'at-most' | 'about';

/** A written piece of a quantity, such as its digits, scale word or month. */
export interface Part extends Range {
  value: number;
}

export interface Unit {
  /** An `Intl` unit, a currency code, or a symbol. */
  id: string;
  dimension: string;
  /** In base units, `n` of it are `n * factor + offset`. */
  factor: number;
  offset?: number;
}

export interface WrittenUnit extends Unit, Range {
  /** Spelled out, as against a symbol or an abbreviation. */
  long: boolean;
}

/**
 * Each end of a range is a quantity of its own, so that it is judged and mended on its own. It takes what it leaves
 * unsaid from the other end, so in "10 to 17 million" the `scale` of "10" lies outside it.
 */
export interface Quantity extends Range {
  kind: QuantityKind;
  /** In base units. A date is YYYYMMDD with zeros for what is unsaid, a time is in minutes, and Monday is 1. */
  value: number;
  /** The precision, in base units; for a date, how many years it spans. */
  step: number;
  bound?: Bound | undefined;
  range?: { side: 'from' | 'to'; from: number; to: number } | undefined;
  /** The terms of the words that name what is counted. */
  nouns?: string[] | undefined;
  /** The last of those words. */
  noun?: Range | undefined;
  /** A less likely reading: "pounds" as money, "5:30" in the afternoon, "03/04/2026" in the other order. */
  alternative?: Quantity | undefined;
  /** A version's dotted numbers. */
  label?: string;
  /** Written in several pieces, like "an hour and a half"; `number` then covers them all. */
  compound?: boolean;
  number?: Part | undefined;
  scale?: Part | undefined;
  unit?: WrittenUnit | undefined;
  year?: Part | undefined;
  month?: Part | undefined;
  day?: Part | undefined;
  hour?: Part | undefined;
  minute?: Part | undefined;
  /** Its value is 0 before noon and 12 after. */
  meridiem?: Part | undefined;
}

/** Drops the noise of binary arithmetic, so that equal values are identical. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(13));
}

export function toBase(amount: number, unit: Unit | undefined): number {
  return tidy(amount * (unit?.factor ?? 1) + (unit?.offset ?? 0));
}

export function fromBase(value: number, unit: Unit | undefined): number {
  return tidy((value - (unit?.offset ?? 0)) / (unit?.factor ?? 1));
}

/** The value in its own unit: 2500 for "2.5 thousand km". */
export function writtenAmount(quantity: Quantity): number {
  return fromBase(quantity.value, quantity.unit);
}

export function isAmount({ kind }: Quantity): boolean {
  return kind === 'number' || kind === 'percent' || kind === 'money' || kind === 'measure';
}
