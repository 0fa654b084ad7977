import { ClipboardPaste, FileText, Globe, Lock, Plus, Trash2 } from 'lucide-preact';
import type { PageSetup, Place } from '../../../domain/page.ts';
import { openSources } from '../files/open.ts';
import { FileButton } from '../parts/file-button.tsx';
import { count } from '../review/verdicts.ts';
import { changeEvidence } from '../state/checker.ts';
import { recipients } from '../state/consent.ts';
import { draft, places } from '../state/draft.ts';
import { dialog } from '../state/layout.ts';
import { setup } from '../state/setup.ts';

type Found = NonNullable<PageSetup['places'][Place]>;

/** One with nothing to say for when it is `missing` is then left out. */
const PLACES: Partial<Record<Place, { label: string; about(found: Found): string; missing?: string }>> = {
  corpus: {
    label: 'Local corpus',
    about: ({ size = 0 }) => `${count(size, 'document')} on the server`,
    missing: 'Empty. Fill it with “factmend corpus add”.',
  },
  'fact-checks': {
    label: 'Earlier fact-checks',
    about: ({ size = 0, host }) =>
      `${count(size, 'fact-check')} on the server${host ? `. Sends names and key terms to ${host}` : ''}`,
    missing: 'None yet. Fetch them with “factmend fact-checks sync”.',
  },
  graph: { label: 'Knowledge graph', about: ({ size = 0 }) => `${count(size, 'file')} on the server` },
  retriever: { label: 'Your retriever', about: () => 'Searched by the program that serves this page' },
  wikipedia: { label: 'Wikipedia', about: ({ host }) => `Sends names and key terms to ${host}` },
  web: {
    label: 'The web',
    about: ({ host }) => `Sends names and key terms to ${host}`,
    missing: 'Needs a search provider: SearXNG or Tavily.',
  },
};

export function EvidenceTab() {
  const { sources } = draft.value;
  const hosts = [...new Set(recipients.value.map(({ host }) => host))];
  const toggle = (place: Place) =>
    changeEvidence({
      places: places.value.includes(place) ? places.value.filter((one) => one !== place) : [...places.value, place],
    });

  return (
    <div class="form">
      <h2>Your sources</h2>
      {!sources.length && <p class="muted">Notes, reports or transcripts that the draft should agree with.</p>}
      <ul class="list">
        {sources.map((source) => (
          <li key={source.id}>
            <button type="button" class="entry" onClick={() => (dialog.value = { name: 'source', source })}>
              <FileText />
              <span class="name">{source.id}</span>
              <span class="muted">{count(source.text.length, 'character')}</span>
            </button>
            <button
              type="button"
              class="icon"
              aria-label={`Remove ${source.id}`}
              onClick={() => changeEvidence({ sources: sources.filter((one) => one !== source) })}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <FileButton multiple onFiles={openSources}>
          <Plus /> Add files
        </FileButton>
        <button type="button" onClick={() => (dialog.value = { name: 'paste-source' })}>
          <ClipboardPaste /> Paste a source
        </button>
      </div>

      <fieldset>
        <legend>
          <h2>{sources.length ? 'Also look in' : 'Look in'}</h2>
        </legend>
        {Object.entries(PLACES).map(([name, { label, about, missing }]) => {
          const place = name as Place;
          const found = setup.value?.places[place];
          if (!found && !missing) return null;
          return (
            <label key={place} class="choice">
              <input
                type="checkbox"
                checked={places.value.includes(place)}
                disabled={!found}
                onChange={() => toggle(place)}
              />
              <span>
                {label}
                <small>{found ? about(found) : setup.value && missing}</small>
              </span>
            </label>
          );
        })}
      </fieldset>

      <p class="privacy">
        {hosts.length ? <Globe /> : <Lock />}
        {hosts.length
          ? `A check will contact ${hosts.join(' and ')}. You are asked before the first time.`
          : 'Nothing leaves the machine that runs factmend.'}
      </p>
    </div>
  );
}
