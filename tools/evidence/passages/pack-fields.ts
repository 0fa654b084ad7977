import type { Range } from '../../../domain/text.ts';
import { MAX_PASSAGE, type Piece } from './piece.ts';

/** A table cell, a JSON property or an item of a JSON array. */
export interface Field extends Range {
  /** Undefined when it is too long to share a passage. */
  text: string | undefined;
  /** Its own passages, for when it stands alone. */
  split(): Iterable<Piece>;
}

/** Joins neighbouring fields into as few passages as will hold them. */
export function* packFields(fields: Field[], heading: string, separator = '; '): Generator<Piece> {
  let open: Piece | undefined;
  for (const field of fields) {
    const { start, end, text } = field;
    if (open && text !== undefined && open.text.length + separator.length + text.length <= MAX_PASSAGE) {
      open.end = end;
      open.text += separator + text;
      continue;
    }
    if (open) yield open;
    const fits = text !== undefined && text.length <= MAX_PASSAGE;
    open = fits ? { start, end, text, heading } : undefined;
    if (!open) yield* field.split();
  }
  if (open) yield open;
}
