import { ChangeSet } from '@codemirror/state';
import { computed, effect, signal, untracked } from '@preact/signals';
import { messageOf } from '../../../domain/errors.ts';
import type { Claim, Edit } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';
import { changeListeners, doc, editorState, review, view } from '../editor/editor.ts';
import { planRun, type Run } from '../review/plan-run.ts';
import { moveRange, moveReview, type Review, withFinalResults, withFindings, withResults } from '../review/review.ts';
import { revise, startAfresh } from '../review/review-field.ts';
import { toReview } from '../review/to-review.ts';
import { unapproved } from './consent.ts';
import { type Draft, draft, evidence, places, updateDraft } from './draft.ts';
import { inform } from './notices.ts';
import { repairEvents, Unreachable } from './server.ts';
import { askServer, isOffline, setup } from './setup.ts';

/** How long the writer must pause before a change is checked. */
const PAUSE_MS = 900;

const running = signal<AbortController>();
/** How many characters of the running request are judged. */
const judged = signal(0);
const isTyping = signal(false);
const failure = signal<string>();

/** Why nothing can be checked, in words that say what to do. */
export const obstacle = computed(() => {
  const longest = setup.value?.longestText ?? Number.POSITIVE_INFINITY;
  if (doc.value.length > longest)
    return `This draft is over ${longest.toLocaleString('en')} characters. Check it in parts.`;
  if (setup.value && !evidence.value.length) return 'Add a source or choose where to look, under Evidence.';
  return failure.value;
});

const mayRun = computed(
  () => draft.value.isLive && !!setup.value && !isOffline.value && !obstacle.value && !unapproved.value.length,
);

export const isChecking = computed(() => mayRun.value && review.value.stale.length > 0);

/** What waits, but for the place where the writer is still typing. */
const due = computed(() => {
  const { head } = editorState.value.selection.main;
  return review.value.stale.filter(({ start, end }) => !isTyping.value || head < start || head > end);
});

/** The share of the draft that is checked. */
export const progress = computed(() => {
  const waiting = review.value.stale.reduce((sum, { start, end }) => sum + end - start, 0);
  return 1 - Math.max(0, waiting - judged.value) / (doc.value.length || 1);
});

export function startChecker(): void {
  let pause: ReturnType<typeof setTimeout>;
  changeListeners.add(() => {
    isTyping.value = true;
    failure.value = undefined;
    clearTimeout(pause);
    pause = setTimeout(() => (isTyping.value = false), PAUSE_MS);
  });
  effect(() => {
    if (!mayRun.value) running.value?.abort();
    else if (due.value.length && !running.value) void untracked(checkNext);
  });
}

/** Checks what has not been checked or, when there is nothing of that kind, all of it again. */
export function check(): void {
  if (!doc.value.length) return;
  if (!review.value.stale.length) view.dispatch(startAfresh(view.state));
  failure.value = undefined;
  // Fixed from here on, so that removing the last source cannot turn an outside search on.
  updateDraft({ isLive: true, places: draft.value.places ?? places.value });
  isTyping.value = false;
}

export function stop(): void {
  running.value?.abort();
  failure.value = undefined;
}

export function changeEvidence(fields: Pick<Partial<Draft>, 'sources' | 'places'>): void {
  stop();
  updateDraft(fields);
  view.dispatch(startAfresh(view.state));
}

async function checkNext(): Promise<void> {
  const controller = new AbortController();
  running.value = controller;
  try {
    await askServer();
    const run = planRun(doc.value.toString(), { ...review.value, stale: due.value });
    if (run && mayRun.value && !controller.signal.aborted) await follow(run, controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return;
    if (error instanceof Unreachable) isOffline.value = true;
    else failure.value = messageOf(error);
  } finally {
    judged.value = 0;
    running.value = undefined;
  }
}

/** Shows a run's results as they come, each moved past what the writer has typed since it began. */
async function follow({ range, offset, text, preceding }: Run, signal: AbortSignal): Promise<void> {
  const whole = doc.value.toString();
  const request = { text, preceding, sources: draft.value.sources, evidence: evidence.value, detail: true };
  const [claims, edits]: [Claim[], Edit[]] = [[], []];
  let typed = ChangeSet.empty(whole.length).desc;
  const track = (changes: ChangeSet) => {
    typed = typed.composeDesc(changes);
  };
  const place = (results: Parameters<typeof toReview>[0]) => moveReview(toReview(results, whole, offset), typed);
  const upTo = (end: number): Range => moveRange({ start: range.start, end }, typed);
  const show = (update: (review: Review) => Review) => view.dispatch({ effects: revise.of(update) });

  changeListeners.add(track);
  try {
    for await (const event of repairEvents(
      { ...request, unsupported: 'remove', cite: false, neutral: false },
      signal,
    )) {
      signal.throwIfAborted();
      if (event.type === 'claim') {
        claims.push(event.claim);
        judged.value = event.claim.span.end;
        show((old) => withFindings(old, place({ claims: [event.claim], edits: [] }).findings));
      } else if (event.type === 'edit') {
        edits.push(event.edit);
      } else if (event.type === 'progress') {
        show((old) => withResults(old, upTo(offset + event.done), place({ claims, edits })));
      } else if (event.type === 'report') {
        const { report } = event;
        judged.value = 0;
        show((old) => withFinalResults(old, upTo(range.end), place({ ...report, edits: report.repair?.edits ?? [] })));
        if (report.llm?.notes.length) inform(report.llm.notes.join(' '));
      }
    }
  } finally {
    changeListeners.delete(track);
  }
}
