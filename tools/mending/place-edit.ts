import type { Replacement, Sentence } from '../../domain/text.ts';

/** Characters that would turn a source's words into markup, a link or another table cell. */
const MARKUP = /[\p{Cc}*_`<>|[\]\\~]|:\/\//u;

/** Carries an edit of a statement over to its block. Undefined when it touches filled-in words or would break markup. */
export function placeEdit(block: string, sentence: Sentence, edit: Replacement): Replacement[] | undefined {
  if (MARKUP.test(edit.replacement)) return undefined;
  const whole = placePlain(block, sentence, edit);
  if (whole) return [whole];
  // Markup or a line break inside the old words stays where it is if they can be replaced one for one.
  const old = Array.from(sentence.statement.slice(edit.start, edit.end).matchAll(/\S+/g));
  const fresh = edit.replacement.split(' ');
  if (old.length !== fresh.length) return undefined;
  const parts = old.flatMap(({ 0: word, index }, at) => {
    const [start, replacement = ''] = [edit.start + index, fresh[at]];
    return word === replacement ? [] : [placePlain(block, sentence, { start, end: start + word.length, replacement })];
  });
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

function placePlain(block: string, { statement, origin }: Sentence, { start, end, replacement }: Replacement) {
  const places = origin.slice(start, end);
  const [first = -1, last = -1] = [places[0], places.at(-1)];
  const isVerbatim = first >= 0 && last - first === end - start - 1 && !places.includes(-1);
  const folded = (text: string) => text.replace(/[^\S\r\n]/g, ' ');
  if (!isVerbatim || folded(block.slice(first, last + 1)) !== folded(statement.slice(start, end))) return undefined;
  return { start: first, end: last + 1, replacement };
}
