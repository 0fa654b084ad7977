import type { Range } from '../../domain/text.ts';
import { type Tagged, tagWords } from '../text/tag-words.ts';
import { readVerb } from '../text/verbs.ts';

/** Without a tagger, only the commonest marks of the past are known. */
const PAST =
  /(?<!\p{L})(?:war(?:en)?|wurden?|hatten?|kostete|betrug|étai(?:en)?t|avai(?:en)?t|fut|été|fue(?:ron)?|eran?|tenían?|\p{L}{3,}ó|\p{sc=Cyrillic}+[аеиыя]л[аио]?)(?!\p{L})|[了曾]/iu;

/** Whether the verb that governs `range` is in the past tense. */
export function isPast(statement: string, range: Range, language: string): boolean {
  if (language !== 'en') return PAST.test(statement);
  const verb = verbOf(statement, range);
  const word = verb?.text.toLowerCase() ?? '';
  const forms = readVerb(word)?.forms;
  if (!forms) return /^(?:was|were)$|[^e]ed$/.test(word);
  // "The bridge cost" is past, and "tickets cost" may not be.
  if (forms.includes('base')) return forms.includes('past') && !statement.slice(0, verb?.start).endsWith('s ');
  return forms.includes('past') || forms.includes('participle');
}

/** The English verb before `range`, or else after it; of "is led", the "is". */
export function verbOf(statement: string, range: Range): Tagged | undefined {
  const words = tagWords(statement).filter(({ tag }) => tag !== 'ADV' && tag !== 'PART');
  const isVerb = (word?: Tagged) => word?.tag === 'VERB' || word?.tag === 'AUX';
  const verbs = words.filter((word, at) => isVerb(word) && !isVerb(words[at - 1]) && !word.text.endsWith('ing'));
  return verbs.findLast(({ end }) => end <= range.start) ?? verbs[0] ?? words.findLast(({ text }) => readVerb(text));
}
