import type { Range } from '../../domain/text.ts';
import { contextOf } from '../evidence/passage-index.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';
import { findTerms, findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import { fitName } from './fit-name.ts';
import { isNoun, isSetOff, splitUnits } from './units.ts';

/** Two parties that the evidence names too, each put in the other's place: "A bought B" for "B bought A". */
export function proposeRoles({ statement, language, suspects, passages }: Fault): Candidate[] {
  const names = findNames(statement, language);
  const nouns = findNouns(statement, language).filter((noun) => !names.some((name) => overlaps(name, noun)));
  const known = findTerms(passages.flatMap((passage) => [passage.text, ...contextOf(passage)]).join('\n'), language);
  return [names, nouns].flatMap((parties) =>
    parties.flatMap((one, at) =>
      parties.slice(at + 1, at + 3).flatMap((other): Candidate[] => {
        const between = statement.slice(one.end, other.start);
        const isAtIssue = suspects.some((run) => overlaps(run, { start: one.start, end: other.end }));
        if (!isAtIssue || !findTerms(between, language).size) return [];
        const [first, second] = [sliceOf(statement, one), sliceOf(statement, other)];
        const orders = passages.slice(0, 2).flatMap(({ text }) => orderIn(text, first, second, language) ?? []);
        if (![first, second].every((party) => [...findTerms(party, language)].some((term) => known.has(term))))
          return [];
        const isName = parties === names;
        const [a, b] = [
          { ...one, text: statement },
          { ...other, text: statement },
        ];
        const swap = ({ start, end }: Range, replacement: string) =>
          withArticle(statement, { start, end, replacement }, language);
        const [edit, also] = isName
          ? [fitName(a, b, language), fitName(b, a, language)]
          : [swap(one, withCaseOf(first, second)), swap(other, one.start ? first : first.toLowerCase())];
        const fit = (orders.includes(-1) ? 5 : 3) + (isName ? 1 : -2);
        return edit && also ? [{ ...edit, also: [also], fit, kind: 'roles', loose: true }] : [];
      }),
    ),
  );
}

/** Runs of English nouns with their adjectives. */
function findNouns(statement: string, language: string): Range[] {
  const runs: (Range & { isWhole: boolean })[] = [];
  for (const [at, unit] of splitUnits(statement, language).entries()) {
    if (!isNoun(unit) && unit.tag !== 'ADJ') continue;
    const last = runs.at(-1);
    const joins = at > 0 && last?.end === unit.start - 1 && !isSetOff(unit);
    if (joins) Object.assign(last, { end: unit.end, isWhole: isNoun(unit) });
    else runs.push({ start: unit.start, end: unit.end, isWhole: isNoun(unit) });
  }
  return runs.filter(({ isWhole }) => isWhole);
}

/** 1 when the text names them in this order, -1 when in the other; undefined when it lacks one. */
function orderIn(text: string, first: string, second: string, language: string): number | undefined {
  const terms = findWords(text, language).map(({ term }) => term);
  const [own, other] = [findTerms(first, language), findTerms(second, language)];
  const a = terms.findIndex((term) => own.has(term) && !other.has(term));
  const b = terms.findIndex((term) => other.has(term) && !own.has(term));
  return a < 0 || b < 0 ? undefined : Math.sign(b - a);
}
