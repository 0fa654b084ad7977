import type { ReplyReport } from '../../domain/chat.ts';
import { VERDICTS } from '../../domain/report.ts';
import type { Lane, Outcome, Replies } from './guard-replies.ts';
import type { Sink } from './relay.ts';

/** The texts of one reply, each under a key: its choices, or its parts. */
export function createLanes(replies: Replies, sink: Omit<Sink<never>, 'send'>) {
  const open = new Map<string, { lane: Lane; send(text: string): void }>();
  const closed = new Map<string, Outcome>();
  const reports: ReplyReport[] = [];

  function note(key: string, outcome: Outcome): Outcome {
    closed.set(key, outcome);
    if (outcome.report) reports.push({ ...outcome.report, part: key });
    return outcome;
  }

  async function close(key: string): Promise<Outcome | undefined> {
    const { lane } = open.get(key) ?? {};
    open.delete(key);
    return lane ? note(key, await lane.close()) : closed.get(key);
  }

  return {
    /** `send` is given the checked text, and replaces the one before it. */
    push(key: string, text: string, send: (text: string) => void): void {
      if (!text) return;
      const entry = open.get(key) ?? { send, lane: replies.openLane({ ...sink, send: (own) => entry.send(own) }) };
      open.set(key, Object.assign(entry, { send }));
      entry.lane.push(text);
    },
    close,
    closeAll: () => Promise.all([...open.keys()].map(close)),
    /** What became of a text that is given whole, whether or not it was streamed before. */
    settle: async (key: string, text: string): Promise<Outcome | undefined> =>
      (await close(key)) ?? (text ? note(key, await replies.mend(text, sink.signal)) : undefined),

    /** What goes with the reply; undefined when it had no text, and in shadow mode. */
    summary() {
      if (!reports.length) return undefined;
      return {
        verdict: VERDICTS.find((verdict) => reports.some((report) => report.verdict === verdict)) ?? 'no-claims',
        checked: reports.every(({ checked }) => checked),
        edits: reports.reduce((count, { repair }) => count + (repair?.edits.length ?? 0), 0),
        blocked: reports.some(({ blocked }) => blocked),
        reports: reports.toSorted((a, b) => (a.part ?? '').localeCompare(b.part ?? '', 'en', { numeric: true })),
      };
    },
  };
}

export type Lanes = ReturnType<typeof createLanes>;
export type Summary = NonNullable<ReturnType<Lanes['summary']>>;

/** For a reply that is there whole. */
export const wholeLanes = (replies: Replies, signal = new AbortController().signal) =>
  createLanes(replies, { fail() {}, signal });
