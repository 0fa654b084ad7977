import { ArrowRight, Check, Megaphone, RotateCcw, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Claim } from '../../../domain/report.ts';
import { percent } from '../../../tools/text/percent.ts';
import { mergeRanges } from '../../../tools/text/ranges.ts';
import { review, select, view } from '../editor/editor.ts';
import { type Change, contains, type Finding, type Flag, type Suggestion } from '../review/review.ts';
import { reject } from '../review/review-field.ts';
import { isRejected, suggestionFor } from '../review/suggestions.ts';
import { count, VERDICT_VIEWS } from '../review/verdicts.ts';
import { decide } from '../state/actions.ts';
import { isShared } from '../state/draft.ts';
import { Grounds } from './grounds.tsx';

/** For a glance: without the commonest Markdown. */
const plain = (text: string) => text.replace(/\]\(\S+\)/g, ']').replace(/\*+|`|\\(?=\W)|\b_+|_+\b/g, '');

interface CardProps {
  kind: string;
  id: string;
  isOpen: boolean;
  head: ComponentChildren;
  children: ComponentChildren;
}

function Card({ kind, id, isOpen, head, children }: CardProps) {
  const card = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (isOpen) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const onClick = () => {
    const range = [...review.value.findings, ...review.value.flags].find((one) => one.id === id);
    if (range) select(range);
  };
  return (
    <li ref={card} class={`card ${kind} ${isOpen ? 'open' : ''}`}>
      <button type="button" class="card-head" aria-expanded={isOpen} onClick={onClick}>
        {head}
      </button>
      {children}
    </li>
  );
}

/** Every key moves every finding after it, which is no reason to draw hundreds of cards again. */
export function FindingCard({ finding, isOpen }: { finding: Finding; isOpen: boolean }) {
  const suggestion = suggestionFor(review.value, finding);
  return useMemo(() => drawFinding(finding, suggestion, isOpen), [finding.claim, suggestion, isOpen]);
}

function drawFinding(finding: Finding, suggestion: Suggestion | undefined, isOpen: boolean) {
  const { claim } = finding;
  const { label, Icon } = VERDICT_VIEWS[claim.verdict];
  const head = (
    <>
      <span class="label">
        <span class="badge">
          <Icon />
        </span>
        {label}
        {claim.factCheck && <span class="muted">Fact-checked before</span>}
      </span>
      <Sentence claim={claim} />
    </>
  );
  return (
    <Card kind={claim.verdict} id={finding.id} isOpen={isOpen} head={head}>
      {suggestion && <Proposal suggestion={suggestion} finding={finding} />}
      {isOpen && <Grounds claim={claim} />}
    </Card>
  );
}

function Sentence({ claim: { span, suspects, statement } }: { claim: Claim }) {
  // A cell or a fragment says little without its headers.
  if (statement.length > 2 * span.text.length) return <span class="sentence">{statement}</span>;
  const marked = mergeRanges(suspects.filter((one) => contains(span, one)));
  const cuts = [span.start, ...marked.flatMap(({ start, end }) => [start, end]), span.end];
  const pieces = cuts.slice(1).map((end, at) => plain(span.text.slice((cuts[at] ?? 0) - span.start, end - span.start)));
  return (
    <span class="sentence" dir="auto">
      {pieces.map((piece, at) => (at % 2 ? <b key={cuts[at]}>{piece}</b> : piece))}
    </span>
  );
}

function Proposal({ suggestion, finding }: { suggestion: Suggestion; finding: Finding }) {
  const own = suggestion.changes.filter(({ start, end }) => start <= finding.end && end >= finding.start);
  const elsewhere = suggestion.changes.length - own.length;
  const wasRejected = isRejected(review.value, suggestion);

  /** The buttons go, so the focus moves on to the next ones, or else to the list's summary. */
  const onDecide = (verb: 'Accepted' | 'Rejected') => (event: Event) => {
    const all = [...document.querySelectorAll<HTMLElement>('.proposal .accept')];
    const at = all.findIndex((one) => one.parentElement === (event.currentTarget as Element).parentElement);
    (all[at + 1] ?? document.querySelector<HTMLElement>('.summary h2'))?.focus({ preventScroll: true });
    decide([suggestion], verb);
  };

  return (
    <div class={`proposal ${wasRejected ? 'rejected' : ''}`}>
      <div class="changes">
        {own.map((change) => (
          <ChangeLine key={change.start} change={change} finding={finding} />
        ))}
        {elsewhere > 0 && <p class="muted">With {count(elsewhere, 'related change')} elsewhere</p>}
      </div>
      {wasRejected && (
        <div class="row">
          <span class="muted">Rejected</span>
          <button type="button" class="small" onClick={() => view.dispatch(reject([suggestion], false))}>
            <RotateCcw /> Restore
          </button>
        </div>
      )}
      {!wasRejected && !isShared.value && (
        <div class="row">
          <button type="button" class="small accept" title="Alt+Enter" onClick={onDecide('Accepted')}>
            <Check /> Accept
          </button>
          <button type="button" class="small" title="Shift+Alt+Enter" onClick={onDecide('Rejected')}>
            <X /> Reject
          </button>
        </div>
      )}
    </div>
  );
}

function ChangeLine({ change, finding }: { change: Change; finding: Finding }) {
  const [old, replacement] = [change.old, change.replacement].map((text) => plain(text).trim());
  if (!replacement && contains(change, finding)) {
    const { length } = review.value.findings.filter((one) => contains(change, one));
    return <p>{length > 1 ? `Remove these ${length} sentences` : 'Remove the sentence'}</p>;
  }
  if (!old && !replacement) return null;
  return (
    <p dir="auto">
      {!replacement && 'Remove '}
      {!old && 'Add '}
      {old && <del>{old}</del>}
      {old && replacement && <ArrowRight role="img" aria-label="becomes" />}
      {replacement && <ins>{replacement}</ins>}
    </p>
  );
}

export function FlagCard({ flag, isOpen }: { flag: Flag; isOpen: boolean }) {
  const { technique, explanation, group, confidence, quoted, span } = flag.manipulation;
  const head = (
    <>
      <span class="label">
        <span class="badge">
          <Megaphone />
        </span>
        <span class="technique">{technique}</span>
        {quoted && <span class="muted">In a quotation</span>}
      </span>
      <span class="sentence" dir="auto">
        “{plain(span.text)}”
      </span>
      <span class="explanation">{explanation}</span>
    </>
  );
  return (
    <Card kind="flagged" id={flag.id} isOpen={isOpen} head={head}>
      {isOpen && (
        <p class="grounds muted">
          {percent(confidence)} likely to be manipulative (group: {group}). This is about the wording, and says nothing
          of whether it is true.
        </p>
      )}
    </Card>
  );
}
