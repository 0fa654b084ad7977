import type { Judgement } from '../../domain/judge.ts';
import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

/** A word is at fault when its suspicion reaches this share of the highest in its statement. */
const SHARE_OF_HIGHEST = 0.5;

interface Marking {
  /** Words that fail it were filled in, and are passed over. */
  isOwn?(word: Range): boolean;
  /** A suspicion that puts a word at fault whatever the others have. */
  enough?: number;
}

/** The runs of words at fault in a faulty statement. */
export function findSuspects(
  statement: string,
  language: string,
  { words }: Judgement,
  { isOwn = () => true, enough = 1 }: Marking = {},
): (Range & { suspicion: number })[] {
  const own = words.filter(isOwn);
  const highest = Math.max(...own.map(({ suspicion }) => suspicion));
  const values = findQuantities(statement, language);
  const runs: Judgement['words'] = [];
  for (const word of own) {
    // A function word is marked with its neighbours, and does not lengthen their run on a lesser suspicion.
    const isLoose = !findTerms(sliceOf(statement, word), language).size;
    if (word.suspicion < Math.min(isLoose ? 1 : enough, highest * SHARE_OF_HIGHEST)) continue;
    // A currency or percent sign is no word, yet belongs to its number, as an ordinal's ending does.
    const value = values.find(({ number }) => number && overlaps(number, word));
    const sign = value?.unit && !/\p{L}/u.test(sliceOf(statement, value.unit)) ? [value.unit] : [];
    const parts = [word, ...(value?.kind === 'ordinal' ? [value] : sign)];
    const [start, end] = [Math.min(...parts.map((p) => p.start)), Math.max(...parts.map((p) => p.end))];
    const last = runs.at(-1);
    const gap = statement.slice(last?.end, start);
    if (last && gap.length <= 12 && !findTerms(gap, language).size) {
      Object.assign(last, { end: Math.max(last.end, end), suspicion: Math.max(last.suspicion, word.suspicion) });
    } else {
      runs.push({ start, end, suspicion: word.suspicion });
    }
  }
  return language === 'en' ? runs.map((run) => dropLooseEnd(run, statement)) : runs;
}

/** A run does not end in the word that joins it to what is right: "2.4 litres of". */
function dropLooseEnd<Run extends Range>(run: Run, statement: string): Run {
  const [, kept] = /^(.*\S) (?:of|the|an?|and|or|to|in|with|for)$/.exec(sliceOf(statement, run)) ?? [];
  return kept ? { ...run, end: run.start + kept.length } : run;
}

/** The highest suspicion of any word in `range`. */
export function suspicionOf(words: Judgement['words'], range: Range): number {
  return Math.max(0, ...words.filter((word) => overlaps(word, range)).map(({ suspicion }) => suspicion));
}
