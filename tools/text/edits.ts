import type { Replacement } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';
import { allMoved } from './ranges.ts';

/** `edits` are sorted and disjoint. */
export function applyEdits(text: string, edits: readonly Replacement[]): string {
  let result = '';
  let from = 0;
  for (const { start, end, replacement } of edits) {
    result += text.slice(from, start) + replacement;
    from = end;
  }
  return result + text.slice(from);
}

const growthOf = ({ start, end, replacement }: Replacement) => replacement.length - (end - start);

/** Each edit with the range that it wrote in the edited text. */
function writtenBy<Edit extends Replacement>(edits: readonly Edit[]) {
  let shift = 0;
  return edits.map((edit) => {
    const start = edit.start + shift;
    shift += growthOf(edit);
    return { start, end: start + edit.replacement.length, edit };
  });
}

/** Tells where an offset of the edited text stood before `edits`; one inside a replacement goes to that edit's start. */
export function traceBack(edits: readonly Replacement[]): (offset: number) => number {
  const written = writtenBy(edits);
  return (offset) => {
    const last = written[countLeading(written, ({ start }) => start <= offset) - 1];
    if (!last) return offset;
    return offset < last.end ? last.edit.start : last.edit.end + offset - last.end;
  };
}

/**
 * The edits on `text` that do what `first` and then `second` do. Edits that touch become one, which keeps the other
 * fields of the earlier.
 */
export function composeEdits<Edit extends Replacement>(text: string, first: Edit[], second: Edit[]): Edit[] {
  const middle = applyEdits(text, first);
  // Both lists are laid over the middle text, where `first` stands as the ranges that it wrote.
  const written = writtenBy(first).map((item) => ({ ...item, isFirst: true }));
  const laid = [...written, ...second.map((edit) => ({ start: edit.start, end: edit.end, edit, isFirst: false }))];

  const clusters: { start: number; end: number; members: typeof laid }[] = [];
  for (const item of laid.sort((a, b) => a.start - b.start)) {
    const last = clusters.at(-1);
    const touches = last && (item.start < last.end || (item.start === last.end && item.start === last.start));
    if (!touches) clusters.push({ start: item.start, end: item.end, members: [item] });
    else {
      last.end = Math.max(last.end, item.end);
      last.members.push(item);
    }
  }

  let shift = 0;
  return clusters.flatMap(({ start, end, members }) => {
    const editsOf = (isFirst: boolean) => members.flatMap((item) => (item.isFirst === isFirst ? [item.edit] : []));
    const from = start - shift;
    for (const edit of editsOf(true)) shift += growthOf(edit);
    const later = allMoved(editsOf(false), -start);
    const replacement = applyEdits(middle.slice(start, end), later);
    const edit = { ...(editsOf(true)[0] ?? editsOf(false)[0]), start: from, end: end - shift, replacement } as Edit;
    return replacement === text.slice(edit.start, edit.end) ? [] : [edit];
  });
}

/** Edits on `text` that, beside `first` as it stands, do what `second` does after it. None when that cannot be. */
export function editsBeside<Edit extends Replacement>(text: string, first: Edit[], second: Edit[]): Edit[] {
  if (!second.length) return [];
  const added: Edit[] = [];
  for (const whole of composeEdits(text, first, second)) {
    const inside = first.filter(({ start, end }) => start >= whole.start && end <= whole.end);
    if (inside.length === 1 && inside[0]?.start === whole.start && inside[0].end === whole.end) continue;
    if (inside.length && (whole.replacement || inside.some(({ replacement }) => replacement))) return [];
    const ends = [...inside.map(({ start }) => start), whole.end];
    const pieces = ends.map((end, at) => ({ ...whole, start: inside[at - 1]?.end ?? whole.start, end }));
    added.push(...pieces.filter(({ start, end }) => start < end));
  }
  return added;
}
