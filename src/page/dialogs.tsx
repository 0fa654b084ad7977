import { Copy, Download } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { review } from './editor/editor.ts';
import { copyResult, downloadResult, nameOfResult } from './files/export.ts';
import { addSources } from './files/open.ts';
import { Dialog } from './parts/dialog.tsx';
import { openSuggestions, safeSuggestions } from './review/suggestions.ts';
import { count } from './review/verdicts.ts';
import { approve, type Recipient, unapproved, unapprovedLlm } from './state/consent.ts';
import { draft, type NamedSource, updateDraft } from './state/draft.ts';
import { closeDialog, dialog, showTab } from './state/layout.ts';
import { complain, inform } from './state/notices.ts';
import { screenDraft } from './state/screening.ts';

export function Dialogs() {
  const open = dialog.value;
  if (open?.name === 'export') return <Export />;
  if (open?.name === 'paste-source') return <PasteSource />;
  if (open?.name === 'source') return <SourceText source={open.source} quote={open.quote} />;
  if (open?.name === 'screen-consent')
    return <Consent key="screen" task="screen" to={unapprovedLlm.value} onYes={screenDraft} onClose={closeDialog} />;
  if (!draft.value.isLive || !unapproved.value.length) return null;
  return <Consent key="check" task="check" to={unapproved.value} onClose={stopIfDeclined} />;
}

function stopIfDeclined(): void {
  if (!unapproved.value.length) return;
  updateDraft({ isLive: false });
  showTab('evidence');
}

const TERMS = 'Names and key terms from your draft, but no sentences.';
const SENT: Partial<Record<Recipient['kind'], string>> = {
  web: `${TERMS} The sites that it finds are then visited.`,
  llm: 'Sentences of your draft and passages of the evidence, for its language model to read.',
};

interface ConsentProps {
  task: 'check' | 'screen';
  to: Recipient[];
  onYes?(): void;
  onClose(): void;
}

function Consent({ task, to, onYes, onClose }: ConsentProps) {
  return (
    <Dialog title="This sends words outside" onClose={onClose}>
      {(close) => (
        <>
          <dl class="recipients">
            {to.map(({ kind, host }) => (
              <div key={kind}>
                <dt>To {host}</dt>
                <dd>{SENT[kind] ?? TERMS}</dd>
              </div>
            ))}
          </dl>
          <p class="muted">
            {to.some(({ kind }) => kind !== 'llm') &&
              'Searches leave out whatever looks like an e-mail address, a phone or account number, or a key. People’s names are sent. '}
            This browser remembers a yes.
          </p>
          <div class="row end">
            <button type="button" onClick={close}>
              Don’t send
            </button>
            <button
              type="button"
              class="primary"
              onClick={() => {
                close();
                approve(to);
                onYes?.();
              }}
            >
              Send and {task}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function PasteSource() {
  const add = (form: HTMLFormElement) => {
    const { name, text, url } = Object.fromEntries(new FormData(form)) as Record<'name' | 'text' | 'url', string>;
    addSources([{ id: name.trim() || 'Pasted text', text, ...(url && { url }) }]);
  };
  return (
    <Dialog title="Paste a source" onClose={closeDialog}>
      {() => (
        <form method="dialog" class="form" onSubmit={({ currentTarget }) => add(currentTarget)}>
          <label>
            Text
            <textarea name="text" rows={9} required />
          </label>
          <div class="pair">
            <label>
              Name (optional)
              <input name="name" maxLength={100} />
            </label>
            <label>
              Link for citations (optional)
              <input name="url" type="url" placeholder="https://" />
            </label>
          </div>
          <div class="row end">
            <button type="submit" class="primary">
              Add source
            </button>
          </div>
        </form>
      )}
    </Dialog>
  );
}

/** How much of a source is shown on each side of a quote. */
const REACH = 20_000;

function SourceText({ source: { id, text }, quote = '' }: { source: NamedSource; quote?: string | undefined }) {
  const mark = useRef<HTMLElement>(null);
  useLayoutEffect(() => mark.current?.scrollIntoView({ block: 'center' }), []);
  const found = quote ? text.indexOf(quote) : -1;
  const [start, end] = found < 0 ? [0, 0] : [found, found + quote.length];
  return (
    <Dialog title={id} onClose={closeDialog}>
      {() => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <section class="source-text" aria-label="Its text" tabIndex={0} dir="auto">
          {start > REACH && '… '}
          {text.slice(Math.max(0, start - REACH), start)}
          {end > 0 && <mark ref={mark}>{quote}</mark>}
          {text.slice(end, end + REACH)}
          {text.length > end + REACH && ' …'}
        </section>
      )}
    </Dialog>
  );
}

function Export() {
  const [cite, setCite] = useState(false);
  const [suggest, setSuggest] = useState(true);
  const isDocx = Boolean(draft.value.file?.docx);
  const [open, safe] = [openSuggestions(review.value).length, safeSuggestions(review.value).length];
  const leftOut = open - (isDocx && suggest ? safe : 0);
  const copy = () => copyResult({ cite }).then(() => inform('Copied, with its formatting.'), complain);
  const download = async () => downloadResult({ cite, suggest: isDocx && suggest });

  return (
    <Dialog title="Export" onClose={closeDialog}>
      {(close) => (
        <div class="form">
          <p class="muted">
            {isDocx ? 'Your Word file, with every change tracked' : 'The draft as it stands'}: {nameOfResult()}
          </p>
          <label class="choice">
            <input type="checkbox" checked={cite} onChange={() => setCite(!cite)} />
            <span>
              Add citations
              <small>A number after each supported sentence, and the sources at the end</small>
            </span>
          </label>
          {isDocx && safe > 0 && (
            <label class="choice">
              <input type="checkbox" checked={suggest} onChange={() => setSuggest(!suggest)} />
              <span>
                Track {count(safe, 'open correction')} too
                <small>To accept or reject in Word</small>
              </span>
            </label>
          )}
          {leftOut > 0 && <p class="aside">{count(leftOut, 'undecided edit')} will be left out.</p>}
          {review.value.stale.length > 0 && <p class="aside">Part of the draft is not checked yet.</p>}
          <div class="row end">
            <button type="button" onClick={() => copy().finally(close)}>
              <Copy /> Copy
            </button>
            <button type="button" class="primary" onClick={() => download().catch(complain).finally(close)}>
              <Download /> Download
            </button>
          </div>
        </div>
      )}
    </Dialog>
  );
}
