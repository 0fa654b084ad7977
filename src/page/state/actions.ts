import { undo } from '@codemirror/commands';
import { effect } from '@preact/signals';
import { doc, editorState, pointed, review, step, view } from '../editor/editor.ts';
import { isSelected } from '../editor/review-marks.ts';
import type { Suggestion } from '../review/review.ts';
import { accept, reject } from '../review/review-field.ts';
import { openSuggestions, safeSuggestions, suggestionFor } from '../review/suggestions.ts';
import { count, VERDICT_VIEWS } from '../review/verdicts.ts';
import { check, isChecking } from './checker.ts';
import { evidence, isShared } from './draft.ts';
import { isSheetOpen, showTab, tab } from './layout.ts';
import { announcement, complain, inform } from './notices.ts';

export function checkDraft(): void {
  if (!doc.value.length) return;
  if (!evidence.value.length) {
    showTab('evidence');
    complain('There is nothing to check against yet. Add a source, or choose where to look.');
    return;
  }
  check();
  showTab('review');
}

export function decide(suggestions: Suggestion[], verb: 'Accepted' | 'Rejected'): void {
  view.dispatch((verb === 'Accepted' ? accept : reject)(suggestions));
  announcement.value = `${verb} ${count(suggestions.length, 'edit')}. ${openSuggestions(review.value).length} left.`;
}

export function acceptAll(): void {
  decide(safeSuggestions(review.value), 'Accepted');
  const left = openSuggestions(review.value).length;
  if (left) inform(`${count(left, 'edit')} would remove words that may be true, so that is left to you.`);
}

export function undoLast(): void {
  if (undo(view)) announcement.value = 'Undone.';
}

const selectedFinding = () => review.value.findings.find((finding) => isSelected(editorState.value, finding));

function decideSelected(verb: 'Accepted' | 'Rejected'): void {
  const finding = selectedFinding();
  const suggestion = finding && suggestionFor(review.value, finding);
  if (suggestion && !isShared.value) decide([suggestion], verb);
}

export function goTo(direction: 1 | -1): void {
  step(direction);
  showTab('review');
}

export function listenToKeys(): void {
  addEventListener('keydown', (event) => {
    const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event;
    if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
    const isCommand = ctrlKey || metaKey;
    if (key === 'F8') goTo(shiftKey ? -1 : 1);
    else if (key === 'Enter' && isCommand && !isShared.value) checkDraft();
    else if (key === 'Enter' && altKey) decideSelected(shiftKey ? 'Rejected' : 'Accepted');
    else if (key === 'z' && isCommand && !shiftKey && !(target instanceof HTMLInputElement)) undoLast();
    else return;
    event.preventDefault();
  });
}

/** Tells a screen reader what the eye would catch: the verdict under the cursor, and the end of a check. */
export function announceChanges(): void {
  let lastId: string | undefined;
  effect(() => {
    const finding = selectedFinding();
    if (finding && finding.id !== lastId)
      announcement.value = `${VERDICT_VIEWS[finding.claim.verdict].label}. ${finding.claim.reason}`;
    lastId = finding?.id;
  });
  let said = '';
  effect(() => {
    const { findings, stale } = review.value;
    if (isChecking.value || stale.length || !findings.length) return;
    const open = findings.filter(({ claim }) => claim.verdict !== 'supported').length;
    const summary = `Checked. ${count(open, 'claim')} to look at.`;
    if (summary !== said) announcement.value = summary;
    said = summary;
  });
}

/** A click on a claim brings its card forward. On a phone, only a fault is worth covering the draft for. */
export function followPointer(): void {
  pointed.subscribe(() => {
    const finding = selectedFinding();
    const isFlagged = review.value.flags.some((flag) => isSelected(editorState.value, flag));
    if (!pointed.value || (!finding && !isFlagged)) return;
    tab.value = 'review';
    if (isSheetOpen.value || (finding?.claim.verdict === 'supported' && !isFlagged)) return;
    isSheetOpen.value = true;
    requestAnimationFrame(() => view.dispatch({ scrollIntoView: true }));
  });
}
