import { signal } from '@preact/signals';
import { CheckCheck, ChevronDown, ChevronUp, Megaphone } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import type { Verdict } from '../../../domain/report.ts';
import { editorState, review, view } from '../editor/editor.ts';
import { flagsField, isSelected, showFlags } from '../editor/review-marks.ts';
import { type Finding, type Flag, inOrder } from '../review/review.ts';
import { openSuggestions, safeSuggestions } from '../review/suggestions.ts';
import { count, VERDICT_VIEWS } from '../review/verdicts.ts';
import { acceptAll, decide, goTo } from '../state/actions.ts';
import { isChecking, progress } from '../state/checker.ts';
import { draft, isShared } from '../state/draft.ts';
import { FindingCard, FlagCard } from './cards.tsx';

const VERDICTS = Object.keys(VERDICT_VIEWS) as Verdict[];
const hidden = signal<Verdict[]>(['supported']);

export function ReviewTab() {
  const { findings, flags } = review.value;
  const state = editorState.value;
  const listed = inOrder<Finding | Flag>([
    ...findings.filter((one) => !hidden.value.includes(one.claim.verdict) || isSelected(state, one)),
    ...(state.field(flagsField) ? flags : []),
  ]);
  if (!draft.value.isLive && !isShared.value && !findings.length)
    return <p class="hint">Check your draft, and each claim appears here with its evidence.</p>;
  return (
    <>
      <Summary />
      <ul class="cards" aria-label="Findings">
        {listed.map((item) =>
          'claim' in item ? (
            <FindingCard key={item.id} finding={item} isOpen={isSelected(state, item)} />
          ) : (
            <FlagCard key={item.id} flag={item} isOpen={isSelected(state, item)} />
          ),
        )}
      </ul>
      {!listed.length && findings.length > 0 && <p class="hint">Select any sentence to see its evidence.</p>}
    </>
  );
}

function headline(): string {
  const { findings, stale } = review.value;
  const open = findings.filter(({ claim }) => claim.verdict !== 'supported').length;
  if (isChecking.value) return `Checking… ${Math.floor(100 * progress.value)}%`;
  if (stale.length) return findings.length ? 'Part of the draft is not checked yet' : 'Not checked yet';
  if (!findings.length) return 'No claims to check';
  if (findings.every(({ claim }) => claim.verdict === 'unchecked')) return 'Nothing could be checked';
  if (open) return `${open} of ${count(findings.length, 'claim')} ${open === 1 ? 'needs' : 'need'} a look`;
  return findings.length === 1 ? 'The claim is supported' : `All ${findings.length} claims are supported`;
}

function Summary() {
  const { findings, flags } = review.value;
  const tally = VERDICTS.map((verdict) => ({
    verdict,
    amount: findings.filter(({ claim }) => claim.verdict === verdict).length,
  })).filter(({ amount }) => amount);
  const [open, safe] = [openSuggestions(review.value), safeSuggestions(review.value)];
  const showsFlags = editorState.value.field(flagsField);
  const heading = useRef<HTMLHeadingElement>(null);
  /** For a button that goes once it is pressed. */
  const andRefocus = (action: () => void) => () => {
    heading.current?.focus();
    action();
  };
  const toggle = (verdict: Verdict) => {
    hidden.value = VERDICTS.filter((one) => hidden.value.includes(one) !== (one === verdict));
  };

  return (
    <div class="summary">
      <div class="row">
        <h2 ref={heading} tabIndex={-1}>
          {headline()}
        </h2>
        <button type="button" class="icon" aria-label="Previous finding" title="Shift+F8" onClick={() => goTo(-1)}>
          <ChevronUp />
        </button>
        <button type="button" class="icon" aria-label="Next finding" title="F8" onClick={() => goTo(1)}>
          <ChevronDown />
        </button>
      </div>
      <div class="tally" aria-hidden="true">
        {tally.map(({ verdict, amount }) => (
          <span key={verdict} class={verdict} style={{ flexGrow: (amount / findings.length) * progress.value }} />
        ))}
      </div>
      <fieldset class="chips" aria-label="What to list">
        {tally.map(({ verdict, amount }) => {
          const { label, Icon } = VERDICT_VIEWS[verdict];
          const isListed = !hidden.value.includes(verdict);
          return (
            <button key={verdict} type="button" class={verdict} aria-pressed={isListed} onClick={() => toggle(verdict)}>
              <Icon /> {amount} {label.toLowerCase()}
            </button>
          );
        })}
        {flags.length > 0 && (
          <button
            type="button"
            class="flagged"
            aria-pressed={showsFlags}
            onClick={() => view.dispatch({ effects: showFlags.of(!showsFlags) })}
          >
            <Megaphone /> {flags.length} manipulative
          </button>
        )}
      </fieldset>
      {safe.length > 0 && !isShared.value && (
        <div class="row decide-all">
          <span class="muted">{count(open.length, 'edit')}</span>
          <button type="button" class="small quiet" onClick={andRefocus(() => decide(open, 'Rejected'))}>
            Reject all
          </button>
          <button type="button" class="small accept" onClick={andRefocus(acceptAll)}>
            <CheckCheck /> Accept all{safe.length < open.length && ' corrections'}
          </button>
        </div>
      )}
    </div>
  );
}
