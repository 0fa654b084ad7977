import { type EditorState, type Range as Placed, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import { h, render } from 'preact';
import type { Verdict } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';
import { overlaps } from '../../../tools/text/ranges.ts';
import { suspectsOf } from '../review/review.ts';
import { reviewField } from '../review/review-field.ts';
import { changesOf, openSuggestions } from '../review/suggestions.ts';
import { VERDICT_VIEWS } from '../review/verdicts.ts';

export const showFlags = StateEffect.define<boolean>();
export const flagsField = StateField.define({
  create: () => true,
  update: (isShown, { effects }) => effects.find((effect) => effect.is(showFlags))?.value ?? isShown,
});

/** The cursor is the selection, in the draft and in the margin alike. */
export const isSelected = ({ selection: { main } }: EditorState, { start, end }: Range) =>
  start <= main.head && main.head <= end;

class Badge extends WidgetType {
  readonly verdict: Verdict;

  constructor(verdict: Verdict) {
    super();
    this.verdict = verdict;
  }

  override eq = (other: Badge) => other.verdict === this.verdict;
  override ignoreEvent = () => false;

  toDOM() {
    const { label, Icon } = VERDICT_VIEWS[this.verdict];
    const badge = Object.assign(document.createElement('span'), { role: 'img', ariaLabel: label, title: label });
    badge.className = `badge ${this.verdict}`;
    render(h(Icon, {}), badge);
    return badge;
  }
}

class Insertion extends WidgetType {
  readonly text: string;

  constructor(text: string) {
    super();
    this.text = text;
  }

  override eq = (other: Insertion) => other.text === this.text;
  override ignoreEvent = () => false;

  toDOM() {
    return Object.assign(document.createElement('ins'), { textContent: this.text });
  }
}

function decorate(state: EditorState) {
  const review = state.field(reviewField);
  const changes = changesOf(openSuggestions(review));
  const marks: Placed<Decoration>[] = [];
  const mark = ({ start, end }: Range, spec: Parameters<typeof Decoration.mark>[0]) =>
    start < end && marks.push(Decoration.mark(spec).range(start, end));

  for (const finding of review.findings) {
    const { verdict } = finding.claim;
    mark(finding, { class: `claim ${verdict} ${isSelected(state, finding) ? 'selected' : ''}` });
    marks.push(Decoration.widget({ widget: new Badge(verdict), side: 2 }).range(finding.end));
    // An edit shows the words at fault better.
    if (changes.some((change) => overlaps(change, finding))) continue;
    for (const suspect of verdict === 'unchecked' ? [finding] : suspectsOf(finding))
      mark(suspect, { class: `suspect ${verdict}` });
  }
  for (const change of changes) {
    const { start, old, replacement } = change;
    const words = { start: change.end - old.trimStart().length, end: start + old.trimEnd().length };
    mark(words, { tagName: 'del', class: replacement ? '' : 'whole' });
    if (replacement) marks.push(Decoration.widget({ widget: new Insertion(replacement), side: 1 }).range(change.end));
  }
  for (const flag of state.field(flagsField) ? review.flags : []) {
    const { technique, explanation } = flag.manipulation;
    mark(flag, { tagName: 'mark', class: 'flag', attributes: { title: `${technique}: ${explanation}` } });
  }
  return Decoration.set(marks, true);
}

export const reviewMarks = [
  flagsField,
  EditorView.decorations.compute([reviewField, flagsField, 'selection'], decorate),
];
