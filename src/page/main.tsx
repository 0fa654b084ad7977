import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { computed, effect } from '@preact/signals';
import { render } from 'preact';
import type { SharedReview } from '../../domain/page.ts';
import { App } from './app.tsx';
import { doc, newState, review, showState, view } from './editor/editor.ts';
import { watchDrags } from './parts/drop-zone.tsx';
import { reviewField } from './review/review-field.ts';
import { toReview } from './review/to-review.ts';
import { announceChanges, followPointer, listenToKeys } from './state/actions.ts';
import { isChecking, startChecker } from './state/checker.ts';
import { recallConsent } from './state/consent.ts';
import { draft, isShared, title, updateDraft } from './state/draft.ts';
import { tab } from './state/layout.ts';
import { complain } from './state/notices.ts';
import { isWaiting } from './state/server.ts';
import { watchServer } from './state/setup.ts';
import { keepSaving, openAddress } from './state/storage.ts';

function showShared({ name, text, report }: SharedReview): void {
  isShared.value = true;
  updateDraft({ file: { name } });
  const found = toReview({ ...report, edits: report.repair?.edits ?? [] }, text);
  // The report's offsets count each carriage return.
  const asItIs = EditorState.lineSeparator.of('\n');
  const readOnly = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: 'none' })];
  showState(newState(text, [reviewField.init(() => found), asItIs, readOnly]));
}

async function startEditing(): Promise<void> {
  watchServer(() => isChecking.value || isWaiting());
  startChecker();
  watchDrags();
  const id = computed(() => draft.value.id);
  id.subscribe(() => {
    tab.value = draft.value.isLive || review.value.findings.length ? 'review' : 'evidence';
  });
  keepSaving();
  await openAddress();
  recallConsent();
}

async function main(): Promise<void> {
  const shared = document.getElementById('review')?.textContent;
  if (shared) showShared(JSON.parse(shared));
  else await startEditing().catch(complain);
  listenToKeys();
  followPointer();
  announceChanges();
  effect(() => {
    document.title = doc.value.length ? `${title.value} · factmend` : 'factmend';
  });
  render(<App />, document.getElementById('app') as HTMLElement);
  if (!doc.value.length) view.focus();
}

void main();
