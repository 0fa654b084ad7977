import { FileText, Trash2, Upload } from 'lucide-preact';
import { EXAMPLES, type Example } from './examples.ts';
import { openDraft } from './files/open.ts';
import { FileButton } from './parts/file-button.tsx';
import { checkDraft } from './state/actions.ts';
import { draft } from './state/draft.ts';
import { forget, recent, startDraft } from './state/storage.ts';

export const DRAFT_TYPES = '.md,.markdown,.txt,.docx,.pdf';

async function tryExample({ text, sources, places }: Example): Promise<void> {
  await startDraft({ sources, places }, text);
  checkDraft();
}

/** What stands under an empty draft. */
export function Welcome() {
  const others = recent.value.filter(({ id }) => id !== draft.value.id);
  return (
    <div class="welcome">
      <div class="row">
        <FileButton accept={DRAFT_TYPES} onFiles={openDraft}>
          <Upload /> Open a file
        </FileButton>
        <span class="muted">or drop one here: Word, PDF, Markdown or text</span>
      </div>

      {others.length > 0 && (
        <>
          <h2>Your drafts in this browser</h2>
          <ul class="list">
            {others.map(({ id, title, savedAt }) => (
              <li key={id}>
                <a class="entry" href={`#${id}`}>
                  <FileText />
                  <span class="name">{title}</span>
                  <span class="muted">
                    {new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
                  </span>
                </a>
                <button
                  type="button"
                  class="icon"
                  aria-label={`Delete ${title}`}
                  onClick={() => confirm(`Delete “${title}” from this browser?`) && forget(id)}
                >
                  <Trash2 />
                </button>
              </li>
            ))}
          </ul>
        </>
      )}

      <h2>Try an example</h2>
      <div class="examples">
        {EXAMPLES.map((example) => (
          <button key={example.label} type="button" onClick={() => tryExample(example)}>
            {example.label}
            <small>{example.about}</small>
          </button>
        ))}
      </div>
    </div>
  );
}
