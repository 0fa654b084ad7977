import { CircleAlert, Download, Info, X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import type { ModelProgress } from '../../domain/events.ts';
import { KeyBanner } from './key-banner.tsx';
import { checkDraft } from './state/actions.ts';
import { obstacle } from './state/checker.ts';
import { draft } from './state/draft.ts';
import { announcement, notice } from './state/notices.ts';
import { isOffline, models } from './state/setup.ts';
import { isElsewhere, openAddress } from './state/storage.ts';

const megabytes = (bytes: number) => Math.round(bytes / 1e6);
const NOTICE_MS = 8000;

/** What keeps a check from going on, for as long as it does. */
export function Banners() {
  const problem = draft.value.isLive && !isOffline.value && obstacle.value;
  return (
    <div class="banners">
      <div role="alert">
        <KeyBanner />
        {isOffline.value && (
          <p class="banner problem">
            <CircleAlert />
            <span>
              <b>The factmend server is not answering.</b> Your draft is safe in this browser, and you can go on
              writing. Checking resumes when the server is started again.
            </span>
          </p>
        )}
        {isElsewhere.value && (
          <p class="banner problem">
            <CircleAlert />
            <span>This draft was opened in another tab.</span>
            <button type="button" class="small" onClick={openAddress}>
              Continue here
            </button>
          </p>
        )}
        {problem && (
          <p class="banner problem">
            <CircleAlert />
            <span>{problem}</span>
            <button type="button" class="small" onClick={checkDraft}>
              Try again
            </button>
          </p>
        )}
      </div>
      {!isOffline.value && models.value.map((step) => <ModelStep key={step.model} step={step} />)}
    </div>
  );
}

function ModelStep({ step }: { step: ModelProgress }) {
  const { done, total } = step.stage === 'download' ? step : { done: 0, total: null };
  const amount = `${megabytes(done)}${total ? ` of ${megabytes(total)}` : ''} MB`;
  return (
    <p class="banner" title={step.model}>
      <Download />
      <span>
        <b>{step.stage === 'download' ? `Downloading a model: ${amount}.` : 'Preparing a model.'}</b> This happens once.
        You can write meanwhile.
      </span>
      {total ? <progress aria-label="Model download" value={done} max={total} /> : <progress aria-label="Model" />}
    </p>
  );
}

export function Notices() {
  const shown = notice.value;
  const dismiss = () => (notice.value = undefined);
  useEffect(() => {
    const timer = shown && !shown.isError ? setTimeout(dismiss, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div role="status">
      <p class="unseen">{announcement}</p>
      {shown && (
        <p class={`toast ${shown.isError ? 'problem' : ''}`}>
          {shown.isError ? <CircleAlert /> : <Info />}
          <span>{shown.text}</span>
          <button type="button" class="icon" aria-label="Dismiss" onClick={dismiss}>
            <X />
          </button>
        </p>
      )}
    </div>
  );
}
