import type { Range, Replacement } from '../../domain/text.ts';
import { flipNegation } from './flip-negation.ts';
import { nearestFirst } from './nearest-first.ts';
import { NEGATIONS, phrase } from './negation-rules.ts';
import { overlaps } from './ranges.ts';
import { withCaseOf } from './with-case-of.ts';

const NEGATION = /(?<!\p{L})(?:nicht|kein\p{L}*|ne|n['’]\p{L}+|pas|no|не|нет)(?!\p{L})|[不没未无]/iu;
const CLAUSE_BREAK = /[.;:!?\n。；！？，]/;
const REACH = 200;

/**
 * The ways to take a negation out of a statement, or to put in one that the passage has, the nearest to `near` first.
 * Articles and case endings that change with the negation are the passage's own.
 */
export function flipNegationLike(statement: string, near: Range, passageText: string, language: string): Replacement[] {
  if (language === 'en') return flipNegation(statement, near);
  const negations = NEGATIONS.get(language);
  if (!negations) return [];
  const segmenter = new Intl.Segmenter(language, { granularity: 'word' });

  const find = (text: string, pattern: RegExp) =>
    Array.from(text.matchAll(pattern)).filter((match) => !negations.entangled.test(clauseAround(text, match)));
  const findAffirmed = (text: string, pattern: string) =>
    find(text, language === 'zh' ? new RegExp(pattern, 'gu') : phrase(pattern)).filter((match) => {
      const from = Math.max(0, match.index - REACH);
      const word = segmenter.segment(text.slice(from, match.index + REACH)).containing(match.index - from);
      return word?.index === match.index - from && !NEGATION.test(clauseAround(text, match));
    });

  const edits: Replacement[] = [];
  const add = ({ 0: old, index: start }: RegExpExecArray, words: string | undefined) => {
    const range = { start, end: start + old.length };
    if (!words || edits.some((edit) => overlaps(edit, range))) return;
    // The capital is the statement's, unless it belongs to a noun before which the negation now stands.
    const lowered = words.charAt(0).toLowerCase() + words.slice(1);
    const isNoun = start > 0 && !/[.:] $/.test(statement.slice(0, start)) && words.endsWith(` ${old}`);
    edits.push({ ...range, replacement: isNoun ? lowered : withCaseOf(old, lowered) });
  };
  for (const { negated, affirmed, plain } of negations.rules) {
    for (const match of find(statement, negated)) {
      const [shown] = findAffirmed(passageText, affirmed(...match.slice(1)));
      add(match, plain?.replace(/\$(\d)/g, (_, group) => match[group] ?? '') ?? shown?.[0]);
    }
    for (const shown of find(passageText, negated))
      for (const match of findAffirmed(statement, affirmed(...shown.slice(1)))) add(match, shown[0]);
  }
  return nearestFirst(edits, near);
}

function clauseAround(text: string, { index }: RegExpExecArray): string {
  const before = text.slice(Math.max(0, index - REACH), index).split(CLAUSE_BREAK);
  return `${before.at(-1)}${text.slice(index, index + REACH).split(CLAUSE_BREAK)[0]}`;
}
