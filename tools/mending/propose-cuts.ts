import type { Replacement } from '../../domain/text.ts';
import { converts } from '../quantities/converts.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps } from '../text/ranges.ts';
import { findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import { cutUnits } from './cut-units.ts';
import { splitUnits } from './units.ts';

/** A word is worth cutting when its suspicion passes this share of the highest. */
const BREAK_EVEN = 0.4;
const FUNCTION_WORD = 0.2;
/** A cut may take this many words that look right, and one more for every two that look wrong. */
const SPARE_WORDS = 1;
const MOST_UNITS = 120;

/**
 * Ways to take the most suspect word out together with its phrase, clause or list item. Each entry holds the ways to
 * join the rest after one cut; the cuts that best match the suspicion come first. `known` are the evidence's terms.
 */
export function proposeCuts({ statement, language, words, suspects }: Fault, known: string[]): Candidate[][] {
  const units = splitUnits(statement, language);
  const own = words.filter((word) => suspects.some((run) => overlaps(run, word)));
  const [worst] = own.sort((a, b) => b.suspicion - a.suspicion);
  const center = units.findIndex((unit) => worst && overlaps(unit, worst));
  if (!worst || center < 0 || units.length > MOST_UNITS) return [];
  const values = findQuantities(statement, language);
  if (values.some((value, at) => overlaps(value, worst) && converts(values[at - 1], value))) return [];

  const weighed = findWords(statement, language).map((word, at) => {
    const share = (words[at]?.suspicion ?? 0) / worst.suspicion;
    const isKnown = known.includes(word.term);
    const gain = (share - BREAK_EVEN) * (word.content ? 1 : FUNCTION_WORD) * (isKnown || share > BREAK_EVEN ? 1 : 0.5);
    return { ...word, gain, isRight: word.content && isKnown && share < BREAK_EVEN };
  });

  const cuts = units.slice(0, center + 1).flatMap((opening, first) =>
    units.slice(center).flatMap((closing, more) => {
      const range = { start: opening.start, end: closing.end };
      const gone = weighed.filter((word) => overlaps(word, range));
      const right = gone.filter(({ isRight }) => isRight).length;
      const wrong = gone.filter(({ content, gain }) => content && gain > 0).length;
      const keepsSomething = weighed.some((word) => word.isRight && !overlaps(word, range));
      if (right > SPARE_WORDS + wrong / 2 || !keepsSomething) return [];
      const gain = gone.reduce((sum, word) => sum + word.gain, 0);
      const seams = cutUnits({ statement, language, units, first, last: center + more })
        .filter(({ edits }) => edits.every((edit) => isBalanced(statement.slice(edit.start, edit.end))))
        .map(({ edits: [edit, ...also], doubt }): Candidate => {
          return { ...(edit as Replacement), also, fit: gain - doubt, kind: 'cut', loose: true };
        });
      return seams.length ? [seams] : [];
    }),
  );
  const fitOf = (seams: Candidate[]) => Math.max(...seams.map(({ fit }) => fit));
  return cuts.sort((a, b) => fitOf(b) - fitOf(a));
}

function isBalanced(text: string): boolean {
  const count = (marks: RegExp) => text.match(marks)?.length ?? 0;
  return count(/[(（]/g) === count(/[)）]/g) && count(/["“”«»„]/g) % 2 === 0;
}
