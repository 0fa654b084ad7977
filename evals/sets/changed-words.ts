import { diffArrays } from 'diff';
import type { Range } from '../../domain/text.ts';
import { findWords } from '../../tools/text/words.ts';

/** The words of `text` that a corrected version drops or replaces; where it only adds, the word that follows. */
export function changedWords(text: string, corrected: string): Range[] {
  const [words, others] = [findWords(text, 'en'), findWords(corrected, 'en')];
  const changes = diffArrays(words, others, { comparator: (a, b) => a.term === b.term });
  const removed = changes.flatMap((change) => (change.removed ? change.value : []));
  const firstAddition = changes.findIndex((change) => change.added);
  const position = changes.slice(0, firstAddition).reduce((count, change) => count + change.value.length, 0);
  const changed = removed.length || firstAddition < 0 ? removed : words.slice(position, position + 1);
  return changed.map(({ start, end }) => ({ start, end }));
}
