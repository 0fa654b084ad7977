import type { Replacement } from '../../domain/text.ts';
import { applyEdits } from '../text/edits.ts';
import { isInDictionary } from '../text/find-named-subjects.ts';
import { flipNegation, hasNegation } from '../text/flip-negation.ts';
import { tagWords } from '../text/tag-words.ts';
import { readDenial } from './matching/read-denial.ts';

/** "Some snakes do not lay eggs" and "Cats often do not purr" are not the denials of their sentences. */
const PARTIAL = /^(?:some|many|several)\b|\b(?:sometimes|often|occasionally)\b/i;
/** Nor need "A man was not arrested" and "All cats do not purr" be read as such. */
const QUANTIFIED = /^(?:an?|most|all|every|two|three|four|five|six|\d)\b/i;

/** The edits that turn an English sentence into its denial, or a denial into what it denies. */
export function denyingFlips(statement: string): Replacement[] {
  if (PARTIAL.test(statement)) return [];
  return flipNegation(statement).filter(
    (edit) => hasNegation(applyEdits(statement, [edit])) !== hasNegation(statement),
  );
}

/** The edit after which an English sentence says that it is not so. A fact-check gives no more to put in its place. */
export function proposeDenial(statement: string): Replacement | undefined {
  const { core, isDenied } = readDenial(statement);
  if (isDenied) {
    const start = statement.length - core.length;
    return statement.endsWith(core)
      ? { start: 0, end: start + 1, replacement: core.charAt(0).toUpperCase() }
      : undefined;
  }
  const [flip, ...others] = denyingFlips(statement);
  if (flip && !others.length && !QUANTIFIED.test(statement)) return flip;
  const [first, second] = tagWords(statement);
  if (!first || hasNegation(statement) || !statement.endsWith('.')) return undefined;
  const isName = first.tag === 'PROPN' && !(isGerund(first.text.toLowerCase()) && /^\p{Ll}/u.test(second?.text ?? ''));
  const keepsCapital = isName || !/^(?:A|\p{Lu}\p{Ll}+)$/u.test(first.text);
  const replacement = `It is not true that ${keepsCapital ? first.text : first.text.toLowerCase()}`;
  return { start: 0, end: first.end, replacement };
}

/** The tagger takes "Drinking" for a name when it opens a sentence, so it is asked where only a verb would fit. */
function isGerund(word: string): boolean {
  return word.endsWith('ing') && isInDictionary(word) && tagWords(`They are ${word} it`)[2]?.tag === 'VERB';
}
