import { FactmendError } from '../domain/errors.ts';
import type { Deadline, Step } from '../domain/stream.ts';
import type { Assessor } from './assess.ts';

const LATE = 'The deadline passed before this was checked.';

/** The time that is left for one step. */
export interface Clock {
  /** It starts nothing once the time is up, and what it has not judged by then is unchecked. */
  assessor: Assessor;
  /** The work's result, or undefined when the time is up first. */
  within<Result>(work: () => Promise<Result>): Promise<Result | undefined>;
  withholds: boolean;
}

export function startClock(assessor: Assessor, { since = 0 }: Step, { deadlineMs, onDeadline }: Deadline = {}): Clock {
  if (deadlineMs === undefined) return { assessor, within: (work) => work(), withholds: false };
  const left = () => since + deadlineMs - performance.now();

  async function within<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = () =>
      new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), left());
      });
    const result = left() > 0 ? await Promise.race([work(), late()]).finally(() => clearTimeout(timer)) : undefined;
    if (result !== undefined || onDeadline !== 'fail') return result;
    throw new FactmendError('deadline', `A sentence was not checked within the deadline of ${deadlineMs} ms.`);
  }

  const unchecked = { verdict: 'unchecked', reason: LATE } as const;
  return {
    within,
    withholds: onDeadline === 'withhold',
    assessor: {
      ...assessor,
      async *assess(sentences) {
        if (!sentences.length) return;
        const findings = assessor.assess(sentences);
        for (let done = 0; ; ) {
          const next = await within(() => findings.next());
          if (!next) return yield* sentences.slice(done).map((sentence) => ({ ...unchecked, sentence }));
          if (next.done) return;
          done = sentences.indexOf(next.value.sentence) + 1;
          yield next.value;
          if (done === sentences.length) return;
        }
      },
      reconsider: async (...trial) => (left() > 0 ? assessor.reconsider(...trial) : unchecked),
      sweep: async (judged) => left() <= 0 || assessor.sweep(judged),
    },
  };
}
