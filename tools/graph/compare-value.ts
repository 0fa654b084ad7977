import type { Relation } from '../../domain/ontology.ts';
import type { Replacement } from '../../domain/text.ts';
import { datatypeOf } from '../ontology/build-ontology.ts';
import { keyOf } from '../ontology/names.ts';
import { nameIn } from '../ontology/verbalise.ts';
import { compareQuantities, isBounded } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isAmount, type Quantity, toBase, writtenAmount } from '../quantities/quantity.ts';
import { restateQuantity } from '../quantities/restate-quantity.ts';
import { withArticle } from '../text/with-article.ts';
import { findTerms } from '../text/words.ts';
import { type Edge, type GraphNode, isYesOrNo, shortName } from './index-graph.ts';
import type { GraphMention, Statement } from './read-statement.ts';

/** `akin` may be the value under another name, or more or less of it; `apart` cannot stand in its place. */
export type Agreement = 'same' | 'akin' | 'other' | 'apart';

const DATED = /date|year|found|establ|born|birth|died|death|open|releas|launch|since|built|год|дата/i;
/** Between the units in which a number with none of its own may have been meant. */
const CONVERSIONS = [1e2, 1e3, 1e6, 60, 24, 12, 7, 2.54, 25.4, 3.281, 1.609, 2.205, 28.35, 2.59, 10.76];

const isYear = (text: string) => /^(?:1\d|20)\d\d$/.test(text);

/** The value of a fact as a quantity, if all of it is one. */
function quantityOf({ names: [name = ''] }: GraphNode, { range, labels }: Relation): Quantity | undefined {
  if (!/\d/.test(name)) return undefined;
  const isDated = range.some((one) => datatypeOf({ name: one }) === 'date') || DATED.test(labels.join(' '));
  const plain = /^-?[\d.]+e[-+]?\d+$/i.test(name) ? String(Number(name)) : name.replace(/(?<=\d)T[\d:.]+.*$|[()]/g, '');
  // The words round it settle whether four digits are a year.
  const [before, after] = isYear(plain) && isDated ? ['in ', ''] : ['', /^-?[\d.,]+$/.test(plain) ? ' items' : ''];
  const [found, ...others] = findQuantities(before + plain + after, /\p{sc=Cyrillic}/u.test(plain) ? 'ru' : 'en');
  if (!found || others.length || found.start > before.length) return undefined;
  const rest = plain.slice(found.end - before.length);
  return /^(?: \p{Ll}+){0,2}$/u.test(rest) ? { ...found, nouns: undefined, noun: undefined } : undefined;
}

/** The two as quantities of one kind. A bare number takes the other's unit. */
function align(claimed: Quantity, text: string, found: Quantity): [Quantity, Quantity] | undefined {
  if (isYear(text) && found.kind === 'date' && claimed.kind === 'number' && !claimed.nouns) {
    const year = { start: claimed.start, end: claimed.end, value: Number(text) };
    return [{ start: year.start, end: year.end, kind: 'date', value: year.value * 1e4, step: 1, year }, found];
  }
  if (isYear(text) && claimed.kind === 'date' && claimed.year && isAmount(found)) {
    const number = claimed.year;
    return align({ ...number, kind: 'number', step: 1, number }, '', found);
  }
  if (!isAmount(claimed) || !isAmount(found)) return claimed.kind === found.kind ? [claimed, found] : undefined;
  if (claimed.unit && found.unit) return claimed.unit.dimension === found.unit.dimension ? [claimed, found] : undefined;
  const { kind, unit } = claimed;
  const step = (found.step / (found.unit?.factor ?? 1)) * (unit?.factor ?? 1);
  return [claimed, { ...found, kind, unit, step, value: toBase(writtenAmount(found), unit), alternative: undefined }];
}

export function compareValue(
  mention: GraphMention,
  { object, relation }: Pick<Edge, 'object' | 'relation'>,
  language: string,
): Agreement {
  if (mention.nodes.includes(object)) return 'same';
  const found = quantityOf(object, relation);
  if (!mention.quantity)
    return found || object.names.some(isYesOrNo) ? 'apart' : compareNames(mention, object, language);
  if (!found)
    return object.names.some((name) => ` ${keyOf(name)} `.includes(` ${keyOf(mention.text)} `)) ? 'akin' : 'apart';

  const pair = align(mention.quantity, mention.text, found);
  if (!pair) return 'apart';
  const result = compareQuantities(...pair);
  if (result !== 'conflicts') return result === 'unrelated' ? 'akin' : 'same';
  // Sums in two currencies cannot be compared.
  if (pair[0].kind === 'money' && pair[0].unit?.id !== pair[1].unit?.id && pair[0].value !== pair[1].value)
    return 'apart';
  const ratio = writtenAmount(pair[0]) / writtenAmount(pair[1]);
  const isConverted = (factor: number) => [ratio / factor, ratio * factor].some((one) => Math.abs(one - 1) < 0.02);
  return pair[0].kind === 'measure' && !found.unit && CONVERSIONS.some(isConverted) ? 'akin' : 'other';
}

export const isStatedBy = (...given: Parameters<typeof compareValue>) => /same|akin/.test(compareValue(...given));
export const holdsDate = ({ object, relation }: Edge) => quantityOf(object, relation)?.kind === 'date';

function compareNames({ text, nodes }: GraphMention, { names }: GraphNode, language: string): Agreement {
  const own = findTerms(text, language);
  const initialsOf = (name: string) => name.match(/(?<!\p{L})\p{Lu}/gu)?.join('') ?? '';
  const lettersOf = (name: string) => name.replace(/[^\p{L}\p{N}]/gu, '');
  const abbreviates = (short: string, long: string) => {
    const [letters, initials] = [lettersOf(short), initialsOf(long)];
    return letters.length > 1 && initials.length > 1 && (letters.startsWith(initials) || initials.startsWith(letters));
  };
  const isAkin = (name: string) => {
    const other = findTerms(shortName(name), language);
    const isWithin = (a: Set<string>, b: Set<string>) => a.size > 0 && [...a].every((term) => b.has(term));
    if (isWithin(own, findTerms(name, language)) || isWithin(other, own)) return true;
    if (abbreviates(text, name) || abbreviates(name, text)) return true;
    // "Brazilian" and "Brasil" are no other places than Brazil.
    const [a = '', b = ''] = [text, shortName(name)].map((one) => lettersOf(keyOf(one)));
    return !nodes.length && own.size <= 1 && other.size <= 1 && !/\d/.test(a + b) && a.slice(0, 3) === b.slice(0, 3);
  };
  return names.some(isAkin) ? 'akin' : 'other';
}

/** The edit that puts the fact's value in the mention's place, written as the statement writes its own. */
export function correctTo(
  { statement, language }: Statement,
  mention: GraphMention,
  { object, relation }: Edge,
): Replacement | undefined {
  const { start, end, text, quantity, nodes } = mention;
  const found = quantityOf(object, relation);
  const pair = quantity && found && align(quantity, text, found);
  if (quantity) {
    const isAmbiguous =
      found?.kind === 'date' && found.alternative?.kind === 'date' && found.alternative.value !== found.value;
    if (!pair || isAmbiguous) return undefined;
    const edit = restateQuantity(statement, ...pair, language);
    const [zeros = ''] = /\.0+$/.exec(text) ?? [];
    if (edit?.end === end && /^[\d,]+$/.test(edit.replacement))
      return { ...edit, replacement: edit.replacement + zeros };
    if (edit || isBounded(quantity) || !/^[\d.,]+$/.test(text) || found?.unit) return edit;
    // Where the number could be read as a year, its form cannot be checked.
    return isAmount(pair[1])
      ? { start, end, replacement: String(writtenAmount(pair[1])).replace(/^\d+$/, `$&${zeros}`) }
      : undefined;
  }
  // A Russian name would have to be declined.
  if (language === 'ru' && /\p{sc=Cyrillic}/u.test(text) && !nodes.some(({ names }) => names.includes(text)))
    return undefined;
  const name = nameIn(object.names, language).replace(/ \([^()]*\)$/, '');
  const isCommon = /^\p{Ll}/u.test(text) && nodes.some(({ names }) => names.some((one) => /^\p{Lu}/u.test(one)));
  const cased = isCommon && !/.\p{Lu}\p{Lu}|\p{Lu}\./u.test(name) ? name.toLowerCase() : name;
  const replacement = statement.charAt(end) === '.' ? cased.replace(/\.$/, '') : cased;
  return withArticle(statement, { start, end, replacement }, language);
}
