import { redo, redoDepth, undoDepth } from '@codemirror/commands';
import { computed } from '@preact/signals';
import { Download, FilePlus, FolderOpen, Redo2, RefreshCw, SearchCheck, Square, Undo2 } from 'lucide-preact';
import { Banners, Notices } from './banners.tsx';
import { Dialogs } from './dialogs.tsx';
import { doc, editorState, review, view } from './editor/editor.ts';
import { openDraft } from './files/open.ts';
import { Panel } from './panel/panel.tsx';
import { DropZone } from './parts/drop-zone.tsx';
import { FileButton } from './parts/file-button.tsx';
import { checkDraft, undoLast } from './state/actions.ts';
import { isChecking } from './state/checker.ts';
import { draft, isShared, title, updateDraft } from './state/draft.ts';
import { dialog } from './state/layout.ts';
import { isElsewhere, startDraft } from './state/storage.ts';
import { DRAFT_TYPES, Welcome } from './welcome.tsx';

const isEmpty = computed(() => !doc.value.length);
const mountEditor = (parent: HTMLElement | null) => void parent?.append(view.dom);

export function App() {
  return (
    <>
      <header inert={isElsewhere.value}>
        <h1>
          <SearchCheck /> factmend
        </h1>
        <p class="title">{!isEmpty.value && title}</p>
        {isShared.value ? <p class="muted">A saved review</p> : <Toolbar />}
      </header>
      <main>
        <Banners />
        <div class={`desk ${isEmpty.value ? 'empty' : ''}`} inert={isElsewhere.value}>
          <div class="draft">
            <div class="scroller">
              <div class="paper">
                {isEmpty.value && (
                  <div class="intro">
                    <h2>Find what is wrong before your readers do.</h2>
                    <p>Each claim is checked against the evidence, and every edit is yours to accept or reject.</p>
                  </div>
                )}
                <div key="editor" ref={mountEditor} />
                {isEmpty.value && <Welcome />}
              </div>
            </div>
            <DropZone label="Open as a draft" onFiles={openDraft} />
          </div>
          <Panel />
        </div>
        <Dialogs />
        <Notices />
      </main>
    </>
  );
}

function Toolbar() {
  const isDone = draft.value.isLive && !review.value.stale.length && !isEmpty.value;
  return (
    <div class="row toolbar">
      <button
        type="button"
        class="icon"
        aria-label="Undo"
        title="Undo"
        disabled={!undoDepth(editorState.value)}
        onClick={undoLast}
      >
        <Undo2 />
      </button>
      <button
        type="button"
        class="icon wide-only"
        aria-label="Redo"
        title="Redo"
        disabled={!redoDepth(editorState.value)}
        onClick={() => redo(view)}
      >
        <Redo2 />
      </button>
      <button
        type="button"
        class="quiet"
        disabled={isEmpty.value}
        onClick={() => startDraft().then(() => view.focus())}
      >
        <FilePlus /> <span>New</span>
      </button>
      <FileButton kind="quiet wide-only" accept={DRAFT_TYPES} onFiles={openDraft}>
        <FolderOpen /> <span>Open</span>
      </FileButton>
      <button type="button" class="quiet" disabled={isEmpty.value} onClick={() => (dialog.value = { name: 'export' })}>
        <Download /> <span>Export</span>
      </button>
      <button
        type="button"
        class={`check ${isDone || isChecking.value ? '' : 'primary'}`}
        title="Ctrl+Enter"
        disabled={isEmpty.value}
        onClick={isChecking.value ? () => updateDraft({ isLive: false }) : checkDraft}
      >
        {isChecking.value ? (
          <>
            <Square /> Stop
          </>
        ) : isDone ? (
          <>
            <RefreshCw /> Recheck
          </>
        ) : (
          <>
            <SearchCheck /> Check
          </>
        )}
      </button>
    </div>
  );
}
