import type { Scan } from './lexicon.ts';
import { type Part, tidy } from './quantity.ts';
import type { Read } from './tokens.ts';

/** A number with its scale word; `value` is their product. */
export interface Numeral extends Read<number> {
  step: number;
  number: Part;
  scale?: Part | undefined;
  words: boolean;
}

interface Atom {
  value: number;
  /** It multiplies what stands before it. */
  scales: boolean;
}

const MAX_GROUPS = 8;
const VULGAR_FRACTION = /^[¼-¾⅓-⅞]$/;

export function readNumber(scan: Scan, at: number): Numeral | undefined {
  const { tokens, lexicon } = scan;
  const whole = readDigits(scan, at) ?? readFraction(scan, at);
  if (!whole) return readWords(scan, at);
  const digits = withHalf(scan, whole);
  const scale = lexicon.scales.read(tokens, digits.next);
  if (!scale) return digits;
  const larger = lexicon.scales.read(tokens, scale.next);
  return withScale(
    digits,
    larger && larger.value > scale.value ? { ...larger, start: scale.start, value: larger.value * scale.value } : scale,
  );
}

function withHalf({ tokens, lexicon }: Scan, numeral: Numeral): Numeral {
  const half = numeral.value < 100 && !numeral.scale ? lexicon.andAHalf.read(tokens, numeral.next) : undefined;
  return half ? plain(numeral.start, half.end, half.next, numeral.value + 0.5, 0.5, numeral.words) : numeral;
}

export function withScale(numeral: Numeral, scale: Read<number>): Numeral {
  const { start, end, value, next } = scale;
  return {
    ...numeral,
    end,
    next,
    value: tidy(numeral.value * value),
    step: numeral.step * value,
    scale: { start, end, value },
  };
}

function plain(start: number, end: number, next: number, value: number, step: number, words = false): Numeral {
  return { start, end, next, value, step, words, number: { start, end, value } };
}

function readDigits(scan: Scan, at: number): Numeral | undefined {
  const { tokens, lexicon, text } = scan;
  const first = tokens[at];
  if (first?.type !== 'digits' || first.text.length > 15) return undefined;
  let { text: written, end } = first;
  let next = at + 1;
  for (let groups = 0; groups < MAX_GROUPS; groups++) {
    const token = tokens[next];
    const after = tokens[next + 1];
    if (token?.glued && '.,'.includes(token.key) && after?.glued && after.type === 'digits') {
      written += token.key + after.text;
      end = after.end;
      next += 2;
    } else if (
      token?.type === 'digits' &&
      token.text.length === 3 &&
      token.start === end + 1 &&
      /^[1-9]\d{0,2}( \d{3})*$/.test(written)
    ) {
      // English parts two numbers with a plain space more often than it groups one.
      if (lexicon.language === 'en' && text[end] === ' ' && token.text !== '000') break;
      written += ` ${token.text}`;
      end = token.end;
      next += 1;
    } else break;
  }
  const parsed = parseDigits(written.replaceAll(' ', ''), lexicon.decimal);
  if (!parsed) return plain(first.start, first.end, at + 1, Number(first.text), 1);
  const fraction = parsed.step === 1 && (next === at + 1 ? readFraction(scan, next) : undefined);
  if (fraction) return plain(first.start, fraction.end, fraction.next, parsed.value + fraction.value, 0);
  return readFraction(scan, at) ?? plain(first.start, end, next, parsed.value, parsed.step);
}

/** The language decides only where the digits leave a doubt, as in "1.500". */
function parseDigits(written: string, decimal: string): { value: number; step: number } | undefined {
  const last = Math.max(written.lastIndexOf('.'), written.lastIndexOf(','));
  if (last < 0) return { value: Number(written), step: 1 };
  const mark = written.charAt(last);
  const isGrouped = (digits: string) => /^[1-9]\d{0,2}(?:([.,])(?:\d{2,3}\1)*\d{3})?$/.test(digits);
  const isOnlyMark = written.indexOf(mark) === last;
  if (isGrouped(written) && (mark !== decimal || !isOnlyMark))
    return { value: Number(written.replace(/\D/g, '')), step: 1 };
  const whole = written.slice(0, last);
  if (!isOnlyMark || !(/^\d+$/.test(whole) || isGrouped(whole))) return undefined;
  const decimals = written.slice(last + 1);
  return { value: Number(`${whole.replace(/\D/g, '')}.${decimals}`), step: 10 ** -decimals.length };
}

/** "½" or "3/4". Other pairs, like "4/5" and "24/7", are ratings and names more often than fractions. */
function readFraction({ tokens }: Scan, at: number): Numeral | undefined {
  const first = tokens[at];
  if (!first) return undefined;
  if (first.type === 'mark' && VULGAR_FRACTION.test(first.text)) {
    const [top = 0, bottom = 1] = first.text.normalize('NFKD').split('⁄').map(Number);
    return plain(first.start, first.end, at + 1, tidy(top / bottom), 0.01);
  }
  const bottom = tokens[at + 2];
  if (tokens[at + 1]?.key !== '/' || !bottom?.glued || !/^[2348]$/.test(bottom.key) || tokens[at + 3]?.key === '/')
    return undefined;
  const value = Number(first.key) / Number(bottom.key);
  return value > 0 && value < 1 ? plain(first.start, bottom.end, at + 3, tidy(value), 0.01) : undefined;
}

/** The values that one word or phrase adds or multiplies by. German writes many of them as one word. */
function readAtoms({ tokens, lexicon }: Scan, at: number): Read<Atom[]> | undefined {
  const number = lexicon.numbers.read(tokens, at);
  const read = number ?? lexicon.scales.read(tokens, at);
  if (read) return { ...read, value: [{ value: read.value, scales: !number }] };
  const token = tokens[at];
  if (lexicon.language !== 'de' || !token || !/hundert|tausend/.test(token.key)) return undefined;
  const pieces = token.key.split(/(hundert|tausend)(?:und)?/).filter(Boolean);
  if (pieces.length < 2) return undefined;
  const atoms = pieces.map(
    (key) => readAtoms({ text: '', lexicon, tokens: [{ ...token, key, text: key }] }, 0)?.value[0],
  );
  return atoms.every((atom) => atom !== undefined)
    ? { start: token.start, end: token.end, next: at + 1, value: atoms }
    : undefined;
}

const MAX_WORDS = 24;

function readWords(scan: Scan, at: number): Numeral | undefined {
  const { tokens, lexicon } = scan;
  let read = readAtoms(scan, at);
  if (!read) return undefined;
  const { start } = read;
  // "Million" alone is no number, but "mille" and "hundert" are.
  const opening = read.value[0];
  if (opening?.scales && (opening.value > 1000 || lexicon.language === 'en' || lexicon.language === 'zh'))
    return undefined;
  // Terms that are added up, largest first; a scale word multiplies those that are smaller than it.
  let terms: number[] = [];
  let room = Number.POSITIVE_INFINITY;
  let numeral: Numeral | undefined;
  for (let count = 0; read && count < MAX_WORDS; count++) {
    const first: Atom | undefined = read.value[0];
    if (!first || (!first.scales && first.value >= room)) break;
    for (const { value, scales } of read.value) {
      if (scales) {
        const smaller = terms.filter((term) => term < value || value === 12);
        if (terms.length && !smaller.length) return numeral;
        terms = [...terms.slice(0, terms.length - smaller.length), (smaller.length ? sum(smaller) : 1) * value];
        room = value === 12 ? 0 : value;
      } else {
        // Chinese leaves out the last scale word: 三万五 is 35,000.
        const isClipped: boolean | undefined =
          lexicon.language === 'zh' &&
          numeral &&
          tokens[read.next - 2]?.key !== '零' &&
          room >= 100 &&
          value < 10 &&
          !readAtoms(scan, read.next);
        terms.push(isClipped ? (value * room) / 10 : value);
        room = value === 0 && numeral ? room : value >= 100 ? 100 : value >= 20 && value % 10 === 0 ? 10 : 0;
      }
    }
    const isScaled: boolean | undefined =
      numeral && !numeral.scale && first.scales && first.value !== 100 && terms.length === 1;
    numeral =
      numeral && isScaled
        ? withScale(numeral, { ...read, value: first.value })
        : plain(start, read.end, read.next, sum(terms), 1, true);
    const halved = withHalf(scan, numeral);
    if (halved !== numeral) terms.push(0.5);
    numeral = halved;
    const linked: Read<Atom[]> | undefined =
      room >= 100 && lexicon.language === 'en' && tokens[numeral.next]?.key === 'and'
        ? readAtoms(scan, numeral.next + 1)
        : undefined;
    // In "two million and three million" the "and" joins two numbers.
    read =
      linked && (lexicon.scales.read(tokens, linked.next)?.value ?? Number.POSITIVE_INFINITY) !== room
        ? linked
        : readAtoms(scan, numeral.next);
  }
  return numeral;
}

const sum = (terms: number[]) => terms.reduce((total, term) => total + term, 0);

/** "A" in "a dozen" and "a week", or "half a" in "half a million". */
export function readArticle(scan: Scan, at: number): Numeral | undefined {
  const { tokens, lexicon } = scan;
  const token = tokens[at];
  const half = lexicon.half.read(tokens, at);
  const isArticle = lexicon.language === 'en' && (token?.key === 'a' || token?.key === 'an');
  if (!token || !(half || isArticle)) return undefined;
  const numeral = half
    ? plain(half.start, half.end, half.next, 0.5, 0.05, true)
    : plain(token.start, token.end, at + 1, 1, 1, true);
  const scale = lexicon.scales.read(tokens, numeral.next);
  if (!scale) return numeral;
  if (half) return withScale(numeral, scale);
  // Read on as if it said "one", for "a hundred and fifty".
  const rest = [{ ...token, key: 'one', text: 'one' }, ...tokens.slice(at + 1, at + MAX_WORDS)];
  const whole = readWords({ ...scan, tokens: rest }, 0);
  return whole && { ...whole, next: at + whole.next };
}
