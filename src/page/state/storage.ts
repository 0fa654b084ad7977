import type { EditorState } from '@codemirror/state';
import { batch, effect, signal } from '@preact/signals';
import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import { messageOf } from '../../../domain/errors.ts';
import { editorState, loadState, newState, saveState, showState } from '../editor/editor.ts';
import { startAfresh } from '../review/review-field.ts';
import { stop } from './checker.ts';
import { blankDraft, type Draft, draft, title } from './draft.ts';
import { complain, notice } from './notices.ts';

export interface Summary {
  id: string;
  title: string;
  savedAt: number;
}

/** The number is the format's version. */
const store = createStore('factmend-1', 'drafts');
const SAVE_MS = 400;
/** Each part has a record of its own, so that a keystroke does not write the sources again. */
const keysOf = (id: string) =>
  ['summary', 'draft', 'editor'].map((part) => `${part} ${id}`) as [string, string, string];
const unsavedKey = (id: string) => `factmend-1 unsaved ${id}`;

export const recent = signal<Summary[]>([]);
/** Another tab has this draft now, and the two must not write over each other. */
export const isElsewhere = signal(false);

const tabs = new BroadcastChannel('factmend');
let saved: { draft?: Draft; state?: EditorState } = {};

const cannotSave = (error: unknown) =>
  complain(`This browser cannot save the draft (${messageOf(error)}). Export it before you leave.`);
const isBlank = () => !editorState.value.doc.length && !draft.value.sources.length;
const isUnsaved = () => !isElsewhere.value && (saved.state !== editorState.value || saved.draft !== draft.value);

async function save(): Promise<void> {
  if (!isUnsaved()) return;
  const now = { draft: draft.value, state: editorState.value };
  const { id } = now.draft;
  const [summary, own, editor] = keysOf(id);
  const records: [string, unknown][] = [
    [summary, { id, title: title.value, savedAt: Date.now() }],
    [editor, saveState(now.state)],
  ];
  if (saved.draft !== now.draft) records.push([own, now.draft]);
  // An emptied draft keeps its record, and so its undo history.
  if (isBlank() && location.hash !== `#${id}`) return;
  history.replaceState(null, '', `#${id}`);
  await setMany(records, store).then(() => {
    if (draft.value.id === id) saved = now;
    localStorage.removeItem(unsavedKey(id));
  }, cannotSave);
}

function show(next: Draft, state: EditorState): void {
  stop();
  saved = {};
  batch(() => {
    notice.value = undefined;
    isElsewhere.value = false;
    draft.value = next;
    showState(state);
  });
}

/** Leaves the present draft among the recent ones, unless it holds nothing that the next one lacks. */
export async function startDraft(fields: Partial<Draft> = {}, text = ''): Promise<void> {
  await save();
  const { id, sources } = draft.value;
  const losesSources = sources.length > 0 && sources !== fields.sources;
  if (!editorState.value.doc.length && !losesSources && !isElsewhere.value) await forget(id);
  history.pushState(null, '', location.pathname);
  const state = newState(text);
  show({ ...blankDraft(), ...fields }, state.update(startAfresh(state)).state);
  await listRecent();
}

export async function forget(id: string): Promise<void> {
  await delMany(keysOf(id), store).catch(cannotSave);
  localStorage.removeItem(unsavedKey(id));
  await listRecent();
}

async function listRecent(): Promise<void> {
  const all = await keys<string>(store).catch(() => []);
  const summaries = all.filter((key) => key.startsWith('summary '));
  const found = summaries.length ? await getMany<Summary>(summaries, store) : [];
  recent.value = found.flatMap((one) => one ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

/** Opens the draft that the address names, or a blank one. */
export async function openAddress(): Promise<void> {
  const id = location.hash.slice(1);
  const [, own, editor] = keysOf(id);
  const [stored, state] = await Promise.all([get<Draft>(own, store), get(editor, store)]).catch(() => []);
  const latest = JSON.parse(localStorage.getItem(unsavedKey(id)) ?? 'null') ?? state;
  show(latest ? (stored ?? { ...blankDraft(), id }) : blankDraft(), latest ? loadState(latest) : newState());
  if (latest) tabs.postMessage(id);
  await listRecent();
}

export function keepSaving(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onTime = () => {
    timer = undefined;
    void save();
  };
  effect(() => {
    if (!isUnsaved()) return;
    const isNew = saved.draft !== draft.value;
    if (isNew) clearTimeout(timer);
    else if (timer) return;
    timer = setTimeout(onTime, isNew ? 0 : SAVE_MS);
  });
  // A write to IndexedDB may not outlive the page. This one is done before the handler returns.
  addEventListener('pagehide', () => {
    if (!isUnsaved() || location.hash !== `#${draft.value.id}`) return;
    localStorage.setItem(unsavedKey(draft.value.id), JSON.stringify(saveState(editorState.value)));
  });
  addEventListener('popstate', async () => {
    const { hash, pathname } = location;
    await save();
    history.replaceState(null, '', pathname + hash);
    await openAddress();
  });
  tabs.onmessage = ({ data }) => {
    if (data !== draft.value.id) return;
    batch(() => {
      isElsewhere.value = true;
      draft.value = { ...draft.value, isLive: false };
    });
  };
}
