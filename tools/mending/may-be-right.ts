import type { Passage } from '../../domain/evidence.ts';
import { sameSort } from '../quantities/compare-quantities.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { fromBase, isAmount, type Quantity, tidy } from '../quantities/quantity.ts';
import { TITLES } from '../text/lexicon.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';

/** Every cookery book gives 180 °C as 350 °F. */
const ROUNDING = 0.03;
const FACTORS = [
  [/\b(?:doubl(?:e|ing)|twice (?:the|as))\b/i, 2],
  [/\btripl(?:e|ing)\b/i, 3],
  [/\b(?:halv(?:e|ing)|half (?:the|as))\b/i, 0.5],
] as const;
const TOTAL = /\b(?:total|altogether|in all|combined)\b/i;
const PAIR = /\b(?:two|both|together)\b/i;
/** What holds of one thing may hold of any number of others. */
const ONE_OF_MANY =
  /\b(?:(?:influenced|inspired) by|influenced|inspired|(?:works?|worked|collaborated) (?:at|on|for|with)|(?:runs|available) on|(?:used|popular) (?:for|in|by|with)|(?:appeared|performed|acted) (?:in|at|with)|visited|toured|supports|includes?|including|such as) (?:the |an? )?$/;

/** Whether a suspect value is a round conversion of the evidence's, a multiple that the question asks for, or a total. */
export function isWorkedOut({ statement, language, suspects }: Fault, passages: Passage[], question = ''): boolean {
  const doubted = findQuantities(statement, language).filter(
    (value) => isAmount(value) && suspects.some((run) => overlaps(run, value)),
  );
  if (!doubted.length) return false;
  const given = passages.flatMap(labelledAmounts);
  const factors = FACTORS.flatMap(([words, factor]) => (words.test(question) ? factor : []));
  return doubted.some((claimed) => {
    if (PAIR.test(statement) && passages.some((passage) => holdsAddends(passage, claimed))) return true;
    const alike = given.filter((found) => sameSort(claimed, found));
    const isTotal = (label: string) => {
      const parts = alike.filter((found) => found.label === label);
      return parts.length > 1 && addUpTo(parts, claimed);
    };
    return alike.some(
      (found) =>
        isRoundConversion(claimed, found) ||
        factors.some((factor) => tidy(found.value * factor) === claimed.value) ||
        (TOTAL.test(statement) && isTotal(found.label)),
    );
  });
}

/** Whether evidence that is not the whole truth is too weak a ground: it may tell of something else that is so too. */
export function needsClosedWorld({ kind, loose, start }: Candidate, statement: string): boolean {
  if (kind === 'words' && loose) return true;
  return (kind === 'words' || kind === 'name') && ONE_OF_MANY.test(statement.slice(0, start));
}

/** The judge hears a contradiction between "Dr Holm" and "the engineer Ida Holm", though she may be both. */
export function doubtsOnlyTitle({ statement, suspects }: Pick<Fault, 'statement' | 'suspects'>): boolean {
  const isTitle = (word: string) =>
    /^(?:Professor|Doctor|Sir|Dame)$/.test(word) || (/^\p{Lu}\p{Ll}/u.test(word) && TITLES.has(word.toLowerCase()));
  return suspects.length > 0 && suspects.every((run) => isTitle(sliceOf(statement, run)));
}

/** "A permit costs $40, and a second $80" does for "$120". */
function holdsAddends(passage: Passage, claimed: Quantity): boolean {
  const parts = labelledAmounts(passage).filter((found) => sameSort(claimed, found));
  return parts.length === 2 && addUpTo(parts, claimed);
}

function addUpTo(parts: Quantity[], claimed: Quantity): boolean {
  return tidy(parts.reduce((sum, { value }) => sum + value, 0)) === claimed.value;
}

/** Each with what it counts, or else the word before it, as in "qty: 2". */
function labelledAmounts({ text, language }: Passage) {
  const words = findWords(text, language);
  return findQuantities(text, language)
    .filter(isAmount)
    .map((found) => {
      const label = found.nouns?.at(-1) ?? words.findLast(({ end }) => end <= found.start)?.term ?? '';
      return { ...found, label };
    });
}

function isRoundConversion(claimed: Quantity, found: Quantity): boolean {
  if (claimed.kind !== 'measure' || claimed.unit?.id === found.unit?.id) return false;
  const [written = 0, exact = 0] = [claimed, found].map(({ value }) =>
    Number(fromBase(value, claimed.unit).toFixed(6)),
  );
  return written !== exact && written % 5 === 0 && Math.abs(written - exact) <= ROUNDING * Math.abs(exact);
}
