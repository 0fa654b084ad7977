import type { Conversation, Guard, ReplyReport } from '../../domain/chat.ts';
import { FactmendError } from '../../domain/errors.ts';
import type { Claim, Report } from '../../domain/report.ts';
import { oversightOf } from '../../tools/chat/oversight-of.ts';
import { readConversation } from '../../tools/chat/read-conversation.ts';
import { redactReport } from '../../tools/chat/redact-report.ts';
import type { Factmend } from '../factmend.ts';
import type { Sink } from './relay.ts';

export interface Outcome {
  /** All that was sent. */
  text: string;
  isChanged: boolean;
  /** Undefined in shadow mode, which does not wait for it. */
  report: ReplyReport | undefined;
}

/** One text of a reply on its way to the reader. */
export interface Lane {
  push(chunk: string): void;
  /** Resolves when all of it has been sent on. It may be called again. */
  close(): Promise<Outcome>;
}

const NO_REFERENCE = 'The conversation holds no reference material.';
const STRUCTURED = 'The reply is JSON.';
const OPENS_JSON = /^\s*(?:\{\s*["}]|\[\s*[{["\]])/;
const MAY_OPEN_JSON = /^\s*(?:[{[]\s*)?$/;

/** Reads a conversation once, and guards any number of replies to it. The proxy and the middlewares all run on this. */
export function guardReplies(factmend: Factmend, conversation: Conversation, guard: Guard) {
  const { mode, language, asOf, deadlineMs, onDeadline } = guard;
  const { settings } = factmend;
  const read = readConversation(conversation.turns, settings.prefer[0] === 'authority');
  const sources = [...(guard.sources ?? []), ...read.sources];
  const outside = (guard.evidence ?? settings.evidence ?? []).filter((kind) => kind !== 'sources');
  const evidence = [...(sources.length ? (['sources'] as const) : []), ...outside];
  const skipped = conversation.isStructured ? STRUCTURED : evidence.length ? undefined : NO_REFERENCE;
  const oversight = oversightOf(conversation, mode !== 'mend');
  const { objection, unread } = oversight;
  const watches = mode === 'annotate' || mode === 'shadow';
  const unsupported = mode === 'mend' ? 'keep' : 'remove';

  /** A check that broke blocks too; one that the caller chose to go without does not. */
  const isBlocking = ({ verdict, statement, reason }: Claim) =>
    verdict === 'refuted' ||
    (verdict === 'unsupported' && !!objection(statement)) ||
    (verdict === 'unchecked' && reason !== unread && !(onDeadline && /deadline/.test(reason)));

  async function check(text: ReadableStream<string>, release: (text: string) => void, signal: AbortSignal) {
    const request = { ...read, text, sources, evidence, language, asOf, unsupported, cite: false } as const;
    let [isBlocked, hasText] = [false, false];
    let report!: Report;
    for await (const event of factmend.stream(request, {
      signal,
      deadlineMs,
      onDeadline,
      oversight,
      mends: !watches,
    })) {
      if (event.type === 'report') report = event.report;
      else if (isBlocked) continue;
      else if (event.type === 'text') {
        hasText ||= /\S/.test(event.text);
        release(event.text);
      } else if (mode === 'block' && (event.type === 'edit' || isBlocking(event.claim))) {
        isBlocked = true;
        // Now, since the model may write on for long.
        release(hasText ? `\n\n${guard.notice}` : guard.notice);
      }
    }
    const shown = { ...(guard.quotes ? report : redactReport(report, objection)), checked: true };
    if (!isBlocked) return shown;
    const { repair: _, ...rest } = shown;
    // The claims would give the blocked words away.
    return { ...rest, ...(!guard.quotes && { claims: [], manipulation: null }), blocked: true as const };
  }

  function notChecked(reason: string): ReplyReport {
    const { fingerprint } = factmend;
    return {
      verdict: 'unchecked',
      score: null,
      faults: 0,
      claims: [],
      manipulation: null,
      fingerprint,
      checked: false,
      reason,
    };
  }

  async function tell(report: ReplyReport): Promise<ReplyReport> {
    void (async () => guard.onReport?.(report))().catch(() => {});
    return report;
  }

  function openLane({ send, fail, signal }: Sink<string>): Lane {
    let [written, sent] = ['', ''];
    let input: ReadableStreamDefaultController<string> | undefined;
    let reporting: Promise<ReplyReport> | undefined;
    let closing: Promise<Outcome> | undefined;
    const release = (text: string) => {
      sent += text;
      if (text) send(text);
    };

    function begin(): Promise<ReplyReport> {
      const reason = skipped ?? (OPENS_JSON.test(written) ? STRUCTURED : undefined);
      if (reason) return tell(notChecked(reason));
      const text = new ReadableStream<string>({
        start(controller) {
          input = controller;
        },
        cancel() {
          input = undefined;
        },
      });
      const checking = check(text, watches ? () => {} : release, signal).catch((error) => {
        if (!watches || signal.aborted) throw error;
        return notChecked(error instanceof FactmendError ? error.message : 'The check failed unexpectedly.');
      });
      const told = checking.then(tell);
      told.catch(fail);
      return told;
    }

    let goesThrough = false;
    function push(chunk: string, isLast = false) {
      written += chunk;
      if (!reporting && !isLast && !skipped && MAY_OPEN_JSON.test(written)) return;
      const fresh = reporting ? chunk : written;
      if (!reporting) {
        reporting = begin();
        goesThrough = watches || !input;
      }
      input?.enqueue(fresh);
      if (goesThrough) release(fresh);
    }

    async function close(): Promise<Outcome> {
      push('', true);
      input?.close();
      const report = mode === 'shadow' ? undefined : await reporting;
      return { text: sent, isChanged: sent !== written, report };
    }
    return { push: (chunk) => push(chunk), close: () => (closing ??= close()) };
  }

  /** For a text that is there whole. Nothing of it is left when it is blocked. */
  async function mend(text: string, signal = new AbortController().signal): Promise<Outcome> {
    const lane = openLane({ send() {}, fail() {}, signal });
    lane.push(text);
    const outcome = await lane.close();
    return outcome.report?.blocked ? { ...outcome, text: guard.notice } : outcome;
  }

  /** With `passes`, no text is changed or held back. */
  return { openLane, mend, isSkipped: !!skipped, passes: watches || !!skipped };
}

export type Replies = ReturnType<typeof guardReplies>;
