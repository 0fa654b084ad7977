import type { Scan } from './lexicon.ts';
import { type Quantity, tidy, toBase, type WrittenUnit } from './quantity.ts';
import { readNoun } from './read-noun.ts';
import { type Numeral, readArticle, readNumber, withScale } from './read-number.ts';
import { isCapitalized, type Read } from './tokens.ts';
import { UNITS } from './units.ts';

/** Quantities read from the tokens before `next`. */
export interface Reading {
  quantities: Quantity[];
  next: number;
}

export const LETTER_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, b: 1e9, t: 1e12 }));
/** After these, "a week" is a length of time; elsewhere it is mostly a rate, as in "$5 a week". */
const BEFORE_ARTICLE =
  /^(in|for|within|after|about|around|than|over|under|nearly|almost|least|to|takes?|took|lasts?|lasted)$/;
const BEFORE_PRONOUN = /^(no|the|this|that|which|any|each|every|some|new|another|a|little|loved|good|right|last|next)$/;
const CLASSIFIER = /[个位名人次件条家只张台辆本种项层座所间部份倍颗片粒杯瓶门场届期章款套]/;

/** A number, share, sum of money or measure. */
export function readAmount(scan: Scan, at: number): Reading | undefined {
  const { tokens } = scan;
  const prefix = readPrefix(scan, at);
  const from = prefix?.next ?? at;
  const counted = scan.lexicon.half.read(tokens, at) ? undefined : readSigned(scan, from);
  const read = counted ?? (prefix ? undefined : readArticle(scan, at));
  if (!read) return undefined;
  const numeral = withLetterScale(scan, read, prefix !== undefined);
  if (numeral.next === at + 1 && !counted && !isLengthOfTime(scan, at, numeral)) return undefined;
  const suffix = readUnit(scan, numeral.next);
  const unit = prefix ? (prefix.value.id === '$' && suffix?.value.id.endsWith('D') ? suffix : prefix) : suffix;
  const last = unit && unit === suffix ? suffix : numeral;
  const after = tokens[last.next];
  // "5G" and "3D" are names.
  if (after?.glued && after.type === 'word' && after.key !== 'x') return undefined;
  const quantity = toAmount(numeral, unit?.value, prefix?.start ?? numeral.start, last.end);
  // "Un livre" is a book.
  if (numeral.words && numeral.value === 1 && unit?.value.id === 'pound' && scan.lexicon.language === 'fr')
    return undefined;
  if (/^[多余]$/.test(tokens[numeral.next]?.key ?? '') && unit) quantity.bound = 'more';
  if (unit) return withRest(scan, withAlternative(quantity, numeral, scan), last.next);
  const named = { ...quantity, ...readNoun(scan, last.next) };
  if (numeral.words && !isCount(scan, at, numeral, named)) return undefined;
  return { quantities: [named], next: last.next };
}

export function toAmount(
  numeral: Pick<Numeral, 'value' | 'step' | 'number' | 'scale'>,
  unit: WrittenUnit | undefined,
  start: number,
  end: number,
): Quantity {
  const dimension = unit?.dimension;
  const kind = !dimension
    ? 'number'
    : dimension === 'money'
      ? 'money'
      : dimension === 'share' || dimension === 'points'
        ? 'percent'
        : 'measure';
  const { number, scale } = numeral;
  return {
    kind,
    start,
    end,
    value: toBase(numeral.value, unit),
    step: numeral.step * (unit?.factor ?? 1),
    number,
    scale,
    unit,
  };
}

function readUnit({ tokens, lexicon }: Scan, at: number): Read<WrittenUnit> | undefined {
  const token = tokens[at];
  const isLinked =
    (token?.key === '-' && (token.glued || tokens[at + 1]?.type === 'word')) ||
    /^(de|多|余|个)$/.test(token?.key ?? '');
  const read =
    lexicon.units.read(tokens, at) ??
    (isLinked
      ? lexicon.units.read(tokens, at + 1)
      : token?.key === 'd' && tokens[at + 1]?.key === "'"
        ? lexicon.units.read(tokens, at + 2)
        : undefined);
  if (!read) return undefined;
  const after = tokens[read.next];
  const isLetter = read.end - read.start === 1 && token?.type === 'word';
  // The letter starts a word such as "T-shirts", or is an initial.
  if (isLetter && !token.glued && after?.glued && (after.key === '-' || after.key === "'" || token.key === 'p'))
    return undefined;
  if (read.value.dimension === 'money' && !read.value.long && !token?.glued && after?.type === 'digits')
    return undefined;
  if (token?.key === 'с' && after?.type !== 'mark' && after) return undefined;
  if (read.value.id === 'penny' && isLetter && (tokens[at - 1]?.text.length ?? 0) > 2) return undefined;
  return { ...read, value: { ...read.value, start: read.start, end: read.end } };
}

/** A currency before its number, or the Chinese "percent", which also stands first. */
function readPrefix({ tokens, lexicon }: Scan, at: number): Read<WrittenUnit> | undefined {
  const read = lexicon.units.read(tokens, at);
  if (!read) return undefined;
  const { dimension, long, factor } = read.value;
  const isPrefix =
    dimension === 'money'
      ? !long && factor === 1 && tokens[read.next]?.type === 'digits'
      : tokens[read.next - 1]?.key === '之';
  return isPrefix ? { ...read, value: { ...read.value, start: read.start, end: read.end } } : undefined;
}

function readSigned(scan: Scan, at: number): Numeral | undefined {
  const { tokens } = scan;
  const token = tokens[at];
  const before = tokens[at - 1];
  const isSign =
    token?.key === '-' &&
    tokens[at + 1]?.glued &&
    (token.glued ? before?.key === '(' || before?.key === ':' || before?.type === 'han' : before?.type !== 'digits');
  if (!token || !(isSign || token.key === 'minus') || tokens[at + 1]?.type !== 'digits') return readNumber(scan, at);
  const numeral = readNumber(scan, at + 1);
  if (!numeral) return undefined;
  const { start } = token;
  return {
    ...numeral,
    start,
    value: -numeral.value,
    number: { start, end: numeral.number.end, value: -numeral.number.value },
  };
}

function withLetterScale(scan: Scan, numeral: Numeral, isMoney: boolean): Numeral {
  const token = scan.tokens[numeral.next];
  const value = token && LETTER_SCALES.get(token.key);
  if (!token || !value || numeral.scale || numeral.words) return numeral;
  const isScale =
    isMoney ||
    (token.glued ? /^[kMB]$/.test(token.text) || (token.text === 'K' && numeral.value > 8) : token.text === 'M');
  return isScale ? withScale(numeral, { start: token.start, end: token.end, value, next: numeral.next + 1 }) : numeral;
}

function isLengthOfTime(scan: Scan, at: number, numeral: Numeral): boolean {
  const { tokens, lexicon } = scan;
  const unit = readUnit(scan, numeral.next);
  if (!unit?.value.long) return false;
  if (numeral.value === 0.5 || lexicon.andAHalf.read(tokens, unit.next)) return true;
  if (unit.value.id === 'second' && readNoun(scan, unit.next).noun) return false;
  return BEFORE_ARTICLE.test(tokens[at - 1]?.key ?? '') || /^(ago|later|earlier)$/.test(tokens[unit.next]?.key ?? '');
}

/** Whether number words without a unit count something, as against "no one", "un livre" or "三星". */
function isCount({ tokens, lexicon }: Scan, at: number, numeral: Numeral, quantity: Quantity): boolean {
  const after = tokens[numeral.next];
  if (lexicon.language === 'zh')
    return (
      numeral.value > 1 && CLASSIFIER.test(tokens[numeral.next + (/[多余]/.test(after?.key ?? '') ? 1 : 0)]?.key ?? '')
    );
  // "Neuf" also means "new".
  if (numeral.value > 1) return tokens[at]?.key !== 'neuf' || quantity.noun !== undefined;
  if (numeral.value === 0.5 || lexicon.language !== 'en' || !quantity.noun || after?.glued) return false;
  const isVerb = /[^s]s$|^(may|might|can|could|should|would|must)$/.test(after?.key ?? '');
  // In "One reviewer praised it", the word is an article.
  const isArticle = isCapitalized(tokens[at]?.text ?? '') || /(ed|ing|said)$/.test(tokens[numeral.next + 1]?.key ?? '');
  return !isVerb && !isArticle && !BEFORE_PRONOUN.test(tokens[at - 1]?.key ?? '');
}

/** "Pounds" may be money, and the "m" of "5m" a million. */
function withAlternative(quantity: Quantity, numeral: Numeral, { text, lexicon }: Scan): Quantity {
  const { unit, start, end } = quantity;
  const sterling = UNITS.get('GBP');
  if (unit?.id === 'pound' && unit.long && sterling) {
    const money = toAmount(numeral, { ...unit, ...sterling }, start, end);
    return numeral.value >= 10_000 ? { ...money, alternative: quantity } : { ...quantity, alternative: money };
  }
  if (unit?.id !== 'meter' || text.slice(numeral.end, end) !== 'm' || lexicon.language !== 'en') return quantity;
  const millions = withScale(numeral, { start: unit.start, end, value: 1e6, next: 0 });
  return { ...quantity, alternative: toAmount(millions, undefined, start, end) };
}

/** Adds the rest of "an hour and a half" or "5 feet 10 inches". */
function withRest(scan: Scan, quantity: Quantity, at: number): Reading {
  const { tokens, lexicon } = scan;
  const { unit, start } = quantity;
  const join = (added: number, step: number, { end, next }: Read<unknown>): Reading => {
    const value = tidy(quantity.value + added);
    const number = { start, end, value: tidy(value / (unit?.factor ?? 1)) };
    return { quantities: [{ ...quantity, end, value, step, number, compound: true, alternative: undefined }], next };
  };
  const whole = { quantities: [quantity], next: at };
  if (!unit || quantity.scale || !/^(duration|length|mass)$/.test(unit.dimension)) return whole;
  const half = lexicon.andAHalf.read(tokens, at);
  if (half) return join(unit.factor / 2, unit.factor / 2, half);
  const numeral = readNumber(scan, lexicon.and.read(tokens, at)?.next ?? at);
  const smaller = numeral && readUnit(scan, numeral.next);
  if (!numeral || !smaller || SUBDIVISIONS[unit.id] !== smaller.value.id) return whole;
  const added = numeral.value * smaller.value.factor;
  return added < unit.factor ? join(added, smaller.value.factor, smaller) : whole;
}

const SUBDIVISIONS: Record<string, string> = {
  year: 'month',
  day: 'hour',
  hour: 'minute',
  minute: 'second',
  foot: 'inch',
  pound: 'ounce',
};
