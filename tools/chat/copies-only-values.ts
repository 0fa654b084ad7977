import type { Oversight } from '../../domain/stream.ts';
import { sliceOf } from '../text/ranges.ts';
import { countWords } from '../text/sentence-shape.ts';
import { findWords } from '../text/words.ts';

const MOST = { words: 4, characters: 40, wordsInAll: 8 };
const OPERATOR = /^(?:system|tool):/;

/** Whether edits take no more than short values from a prompt or a tool's result. */
export const copiesOnlyValues: Oversight['admits'] = (edits, block) => {
  const copies = edits.filter(
    ({ kind, evidence }) => kind !== 'removal' && evidence.some(({ source }) => OPERATOR.test(source.id)),
  );
  const isValue = (edit: (typeof edits)[number]) => {
    const written = new Set(findWords(sliceOf(block, edit), 'und').map(({ term }) => term));
    const added = findWords(edit.replacement, 'und').filter(({ term }) => !written.has(term));
    const fresh = added.map((word) => sliceOf(edit.replacement, word)).join(' ');
    const words = countWords(edit.replacement);
    const isSentence = words > 2 && edit.evidence.some(({ quote }) => countWords(quote) <= words);
    return !isSentence && words <= 2 * MOST.words && countWords(fresh) <= MOST.words && fresh.length <= MOST.characters;
  };
  return copies.every(isValue) && countWords(copies.map(({ replacement }) => replacement).join(' ')) <= MOST.wordsInAll;
};
