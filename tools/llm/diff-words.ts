import { diffArrays } from 'diff';
import type { Replacement } from '../../domain/text.ts';

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });
/** A text that differs by more words, spaces and marks than this is no small change. */
const MAX_DISTANCE = 120;

/**
 * The word-level edits that turn `text` into `rewritten`; undefined when they are too many. An insertion
 * takes in what follows it, which gives it a place in the Markdown.
 */
export function diffWords(text: string, rewritten: string): Replacement[] | undefined {
  const tokensOf = (of: string) => Array.from(segmenter.segment(of), ({ segment }) => segment);
  const changes = diffArrays(tokensOf(text), tokensOf(rewritten), { maxEditLength: MAX_DISTANCE });
  if (!changes) return undefined;

  const edits: Replacement[] = [];
  let at = 0;
  for (const [index, { added, removed, value }] of changes.entries()) {
    const words = value.join('');
    const start = at;
    if (!added) at += words.length;
    const last = edits.at(-1);
    const joinsEdits = !words.trim() && last?.end === start && index < changes.length - 1;
    if (!added && !removed && !joinsEdits) continue;
    const replacement = removed ? '' : words;
    if (last?.end === start) Object.assign(last, { end: at, replacement: last.replacement + replacement });
    else edits.push({ start, end: at, replacement });
  }

  const segments = segmenter.segment(text);
  return edits.map((edit) => {
    const next = edit.start === edit.end ? (segments.containing(edit.end)?.segment ?? '') : '';
    return { ...edit, end: edit.end + next.length, replacement: edit.replacement + next };
  });
}
