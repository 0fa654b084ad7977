import { defaultKeymap, history, historyField, historyKeymap } from '@codemirror/commands';
import { type ChangeSet, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { computed, signal } from '@preact/signals';
import type { Range } from '../../../domain/text.ts';
import { inOrder } from '../review/review.ts';
import { reviewField, undoDecisions } from '../review/review-field.ts';
import { markdownStyle } from './markdown-style.ts';
import { flagsField, reviewMarks } from './review-marks.ts';
import { richPaste } from './rich-paste.ts';

const SAVED_FIELDS = { review: reviewField, history: historyField };

const EXTENSIONS = [
  history(),
  reviewField,
  undoDecisions,
  reviewMarks,
  markdownStyle,
  richPaste,
  placeholder('Paste or type your draft here…'),
  // The page has a use for this key.
  keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
  EditorView.lineWrapping,
  EditorView.perLineTextDirection.of(true),
  EditorView.contentAttributes.of({ 'aria-label': 'Draft', spellcheck: 'false', tabindex: '0', dir: 'auto' }),
];

export const newState = (doc = '', more: Extension = []) => EditorState.create({ doc, extensions: [EXTENSIONS, more] });
export const saveState = (state: EditorState): unknown => state.toJSON(SAVED_FIELDS);
export const loadState = (saved: unknown) => EditorState.fromJSON(saved, { extensions: EXTENSIONS }, SAVED_FIELDS);

export const editorState = signal(newState());
export const review = computed(() => editorState.value.field(reviewField));
export const doc = computed(() => editorState.value.doc);

/** Counts the clicks that moved the cursor. */
export const pointed = signal(0);
export const changeListeners = new Set<(changes: ChangeSet) => void>();

export const view = new EditorView({
  state: editorState.value,
  dispatchTransactions(transactions, view) {
    view.update(transactions);
    for (const { changes } of transactions) if (!changes.empty) for (const tell of changeListeners) tell(changes);
    editorState.value = view.state;
    if (transactions.some((one) => one.isUserEvent('select.pointer'))) pointed.value++;
  },
});

export function showState(state: EditorState): void {
  view.setState(state);
  view.dom.closest('.scroller')?.scrollTo(0, 0);
  editorState.value = state;
}

export function select({ start, end }: Range): void {
  // Inside it, since the sentence before may end where it starts.
  const anchor = Math.min(start + 1, end);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'nearest', yMargin: 96 }) });
}

/** Goes to the next thing that needs a look, or the one before, and round the end. */
export function step(direction: 1 | -1): void {
  const { findings, flags } = review.value;
  const faults = findings.filter(({ claim }) => claim.verdict !== 'supported');
  const stops = inOrder<Range>([...faults, ...(view.state.field(flagsField) ? flags : [])]);
  const { head } = view.state.selection.main;
  const next =
    direction === 1
      ? (stops.find(({ start }) => start >= head) ?? stops[0])
      : (stops.findLast(({ start }) => start + 1 < head) ?? stops.at(-1));
  if (next) select(next);
}
