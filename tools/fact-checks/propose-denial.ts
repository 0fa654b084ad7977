import type { Replacement } from '../../domain/text.ts';
import { applyEdits } from '../text/edits.ts';
import { flipNegation, hasNegation } from '../text/flip-negation.ts';
import { tagWords } from '../text/tag-words.ts';
import { readDenial } from './matching/read-denial.ts';

/** "A man was not arrested" and "All cats do not purr" are not the denials of their sentences. */
const QUANTIFIED = /^(?:an?|some|many|most|all|every|several|two|three|four|five|six|\d)\b/i;

/** The edit after which an English sentence says that it is not so. A fact-check gives no more to put in its place. */
export function proposeDenial(statement: string): Replacement | undefined {
  const { core, isDenied } = readDenial(statement);
  if (isDenied) {
    const start = statement.length - core.length;
    return statement.endsWith(core)
      ? { start: 0, end: start + 1, replacement: core.charAt(0).toUpperCase() }
      : undefined;
  }
  const isNegated = hasNegation(statement);
  const [flip, ...others] = flipNegation(statement).filter(
    (edit) => hasNegation(applyEdits(statement, [edit])) !== isNegated,
  );
  if (flip && !others.length && !QUANTIFIED.test(statement)) return flip;
  const [first] = tagWords(statement);
  if (!first || isNegated || !statement.endsWith('.')) return undefined;
  const keepsCapital = first.tag === 'PROPN' || !/^(?:A|\p{Lu}\p{Ll}+)$/u.test(first.text);
  const replacement = `It is not true that ${keepsCapital ? first.text : first.text.toLowerCase()}`;
  return { start: 0, end: first.end, replacement };
}
