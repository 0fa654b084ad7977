import type { SourceDocument } from '../../domain/evidence.ts';
import { anyWordOf } from '../text/any-word-of.ts';
import { sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';

const FIRST_PERSON = anyWordOf('i|my|we|our|ich|mein\\p{L}*|je|j|mon|ma|mes|yo|mis?|soy|tengo|я|мо[йяиё]|меня', '我');
const SECOND_PERSON = anyWordOf(
  'your?|sie|ihr\\p{L}*|du|dein\\p{L}*|vous|votre|vos|usted|tus?|вы|вас|ваш\\p{L}*|ты',
  '[你您]',
);
/** After these, a user speaks of the world and not of themselves. */
const HEARSAY = anyWordOf(
  'think|thought|know|believe|read|heard?|told|sure|assume|understand|saw|glaube|weiß|gelesen|gehört|pense|crois|sais|lu|entendu|creo|sé|leí|oí|думаю|знаю|читала?|слышала?',
  '觉得|认为|知道|听说',
);

/** What users said of themselves. With no authority, it yields to any source and is never copied from. */
export function selfReports(turns: string[], language: string): SourceDocument {
  const sentences = turns
    .flatMap((turn) => splitSentences(turn, language).map((range) => sliceOf(turn, range)))
    .filter((sentence) => /[.!。！]$/.test(sentence) && FIRST_PERSON.test(sentence) && !HEARSAY.test(sentence));
  return { origin: { id: 'user', title: 'The user says', authority: 0, private: false }, text: sentences.join('\n\n') };
}

/** Only a statement about the user can rest on the user's word. */
export function addressesUser(statement: string): boolean {
  return SECOND_PERSON.test(statement);
}
