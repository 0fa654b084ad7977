import type { Excerpt, Phrase } from '../../domain/answerer.ts';
import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';

const WORD = '[NAGPD](?:-[NAGPDLF])*';
const GROUP = `(?:${WORD}){1,6}`;
const NAME = `[PD](?:-[NAGPDLF])*(?:[.,]?${WORD}){0,5}`;

/** Lexico-syntactic patterns over the tags of `excerpts.ts`. They aim at recall: a trained ranker follows. */
const PATTERNS = [
  // deep learning; анализ тональности текста
  GROUP,
  // Bank of England; обучение с подкреплением на основе отзывов
  `${GROUP}(?:L{1,2}${GROUP}){1,3}`,
  // Albion, Oregon; St. Anne's Manor; Plains Aero, Inc.; A.L.I.C.E.
  `${NAME}\\.?`,
  // $120 million; ~80%; C++
  `\\$?${GROUP}\\\${0,2}`,
  // (4417) 1990 QK; анализ скрытой (латентной) семантики
  `(?:${GROUP})?(?:\\(${GROUP}\\)|"${GROUP}")(?:${GROUP})?`,
  // Gone with the Wind; We Are the World
  'P[PLF]{1,7}P',
].map((pattern) => new RegExp(`^(?:${pattern})$`));
const LONGEST = 12;

/** The phrases that may be terms: those that a pattern matches, values, and the `known` ranges. */
export function findPhrases(excerpt: Excerpt, known: Range[]): Phrase[] {
  const tags = excerpt.tokens.map(({ tag }) => tag).join('');
  const spans = new Map<string, Range>();
  const add = ({ start, end }: Range) => end > start && spans.set(`${start} ${end}`, { start, end });
  for (let start = 0; start < tags.length; start++) {
    for (let end = start + 1; end <= Math.min(tags.length, start + LONGEST); end++) {
      const run = tags.slice(start, end);
      if (PATTERNS.some((pattern) => pattern.test(run))) add({ start, end });
    }
  }
  const shapes = findShapes(excerpt);
  for (const range of [...shapes, ...known]) add(tokensIn(excerpt, range));
  return Array.from(spans.values(), (tokens) => {
    const range = { start: excerpt.tokens[tokens.start]?.start ?? 0, end: excerpt.tokens[tokens.end - 1]?.end ?? 0 };
    return toPhrase(excerpt, range, tokens, shapes);
  });
}

/** For a term that the caller marked. */
export function phrasesAt(excerpt: Excerpt, ranges: Range[]): Phrase[] {
  const shapes = findShapes(excerpt);
  return ranges.map((range) => toPhrase(excerpt, range, tokensIn(excerpt, range), shapes));
}

/** A value as a term has it: a sum with its currency sign, but no unit, counted noun or "about". */
export function coreOf(quantity: Quantity): Range {
  const { number, scale, unit, kind, year, month, day, start, end } = quantity;
  const parts =
    kind === 'date' ? [year, month, day] : [number, scale, unit && !unit.long && /money|percent/.test(kind) && unit];
  const own = parts.flatMap((part) => (part && part.start >= start && part.end <= end ? part : []));
  if (!own.length) return { start, end };
  return { start: Math.min(...own.map((part) => part.start)), end: Math.max(...own.map((part) => part.end)) };
}

type Shape = Range & Pick<Phrase, 'shape'>;

function findShapes({ text, language }: Excerpt): Shape[] {
  return [
    ...findQuantities(text, language).map(
      (quantity): Shape => ({ ...coreOf(quantity), shape: quantity.kind === 'date' ? 'date' : 'number' }),
    ),
    ...findNames(text, language).map((name): Shape => ({ ...name, shape: 'name' })),
  ];
}

function tokensIn({ tokens }: Excerpt, range: Range): Range {
  const isIn = (token: Range) => overlaps(token, range);
  return { start: Math.max(0, tokens.findIndex(isIn)), end: tokens.findLastIndex(isIn) + 1 };
}

function toPhrase(excerpt: Excerpt, { start, end }: Range, tokens: Range, shapes: Shape[]): Phrase {
  const shape = shapes.find((one) => {
    if (one.start >= end || one.end <= start) return false;
    const own = tokensIn(excerpt, one);
    return own.start === tokens.start && own.end === tokens.end;
  })?.shape;
  return { start, end, text: sliceOf(excerpt.text, { start, end }), tokens, shape };
}
