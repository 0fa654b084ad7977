import type { Range } from '../../domain/text.ts';
import { overlaps } from './ranges.ts';
import type { Word } from './words.ts';

/** How many words on each side of a value or name say what it stands for. */
const WINDOW = 6;

/** The content terms near `range`, each weighing from 1 down with its distance. */
export function termsAround(words: Word[], range: Range): Map<string, number> {
  const content = words.filter((word) => word.content && !overlaps(word, range));
  const next = content.findIndex(({ start }) => start >= range.end);
  const split = next < 0 ? content.length : next;
  const terms = new Map<string, number>();
  for (let distance = WINDOW - 1; distance >= 0; distance--) {
    for (const word of [content[split - 1 - distance], content[split + distance]]) {
      if (word) terms.set(word.term, 1 - distance / (2 * WINDOW));
    }
  }
  return terms;
}

/** How alike two surroundings are. */
export function likeness(a: Map<string, number>, b: Map<string, number>): number {
  return [...a].reduce((sum, [term, weight]) => sum + weight * (b.get(term) ?? 0), 0);
}
