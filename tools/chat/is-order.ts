import { tagWords } from '../text/tag-words.ts';

/** Whether an English sentence opens as an instruction does. */
export function isOrder(sentence: string): boolean {
  const [first, second] = tagWords(sentence.charAt(0).toLowerCase() + sentence.slice(1, 200));
  const verb = first?.tag === 'ADV' ? second : first;
  return first?.text === 'please' || (verb?.tag === 'VERB' && !/(?:s|ing|ed)$/.test(verb.text));
}
