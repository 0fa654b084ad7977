import { Check, ImagePlus, ScanSearch, Trash2, TriangleAlert } from 'lucide-preact';
import type { Risk } from '../../../domain/news-risk.ts';
import type { Rhetoric } from '../../../domain/rhetoric.ts';
import type { Screening } from '../../../domain/screen.ts';
import { percent } from '../../../tools/text/percent.ts';
import { doc } from '../editor/editor.ts';
import { FileButton } from '../parts/file-button.tsx';
import { draft, updateDraft } from '../state/draft.ts';
import { addPictures, isScreening, request, screenDraft, screening } from '../state/screening.ts';

export function ScreenTab() {
  const { pictures = [] } = draft.value;
  const result = screening.value;
  return (
    <div class="form">
      <h2>Does it read like fake news?</h2>
      <p class="muted">
        Judged by how the draft is written, and by whether its pictures fit it. No fact is checked here.
      </p>
      <label>
        Headline
        <input
          value={request.value.title ?? ''}
          placeholder="An article is judged by its headline"
          onInput={({ currentTarget }) => updateDraft({ headline: currentTarget.value })}
        />
      </label>
      {result?.risk && <RiskView risk={result.risk} />}
      {result && !result.risk && <h3>This draft’s risk cannot be estimated</h3>}
      {result?.rhetoric && <RhetoricView rhetoric={result.rhetoric} />}
      {result?.notes.concat(result.llm?.notes ?? []).map((note) => (
        <p key={note} class="privacy">
          {note}
        </p>
      ))}
      <ul class="list pictures">
        {pictures.map((picture, at) => (
          <li key={picture.url}>
            <img src={picture.url} alt="" />
            <div>
              <p class="name">{picture.name}</p>
              {result?.pictures[at] && <PictureView picture={result.pictures[at]} />}
            </div>
            <button
              type="button"
              class="icon"
              aria-label={`Remove ${picture.name}`}
              onClick={() => updateDraft({ pictures: pictures.filter((one) => one !== picture) })}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <FileButton multiple accept="image/*" onFiles={addPictures}>
          <ImagePlus /> Add pictures
        </FileButton>
        <button type="button" class={result ? '' : 'primary'} disabled={!doc.value.length} onClick={screenDraft}>
          <ScanSearch /> {isScreening.value ? 'Screening…' : 'Screen the draft'}
        </button>
      </div>
    </div>
  );
}

function RiskView({ risk: { probability, domain, drivers } }: { risk: Risk }) {
  const isHigh = probability > 0.5;
  const sides = { 'Towards fake': 1, 'Towards real': -1 };
  return (
    <div class={`card risk ${isHigh ? 'unsupported' : 'neutral'}`}>
      <h3>
        {percent(probability)} <small>risk, by its wording alone ({domain})</small>
      </h3>
      <div class="tally" aria-hidden="true">
        <span style={{ flexGrow: probability }} />
      </div>
      {Object.entries(sides).map(([label, sign]) => {
        const names = drivers.flatMap(({ kind, name, weight }) =>
          Math.sign(weight) === sign ? (kind === 'word' ? `“${name}”` : name) : [],
        );
        return names.length ? (
          <p key={label}>
            <span class="muted">{label}:</span> {names.join(', ')}
          </p>
        ) : null;
      })}
    </div>
  );
}

function RhetoricView({ rhetoric: { genre, techniques } }: { rhetoric: Rhetoric }) {
  return (
    <div class="card risk neutral">
      <h3>
        Genre: {genre} <small>as the LLM reads it</small>
      </h3>
      {techniques.map(({ technique, explanation, quote }) => (
        <p key={technique}>
          <span class="muted">{technique}:</span> {explanation} “{quote}”
        </p>
      ))}
    </div>
  );
}

function PictureView({ picture: { caption, mismatch } }: { picture: Screening['pictures'][number] }) {
  return (
    <>
      <p class={`fit ${mismatch ? 'unsupported' : 'supported'}`}>
        {mismatch ? <TriangleAlert /> : <Check />} {mismatch ? 'May not fit the text' : 'Seems to fit the text'}
      </p>
      <p class="muted">Seen as: {caption}</p>
    </>
  );
}
