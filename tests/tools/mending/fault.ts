import { splitPassages } from '../../../tools/evidence/passages/split-passages.ts';
import type { Fault } from '../../../tools/mending/candidate.ts';
import { overlaps } from '../../../tools/text/ranges.ts';
import { findWords } from '../../../tools/text/words.ts';

/** A fault whose suspect words are marked ⟦so⟧. */
export function faultIn(marked: string, source = '', language = 'en'): Fault {
  const statement = marked.replace(/[⟦⟧]/g, '');
  const suspect = { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 };
  const words = findWords(statement, language).map((word) => ({ ...word, suspicion: Number(overlaps(word, suspect)) }));
  const passages = splitPassages({ origin: { id: '1', authority: 0.5, private: false }, text: source }, language);
  return { statement, language, suspects: [suspect], words, passages };
}
