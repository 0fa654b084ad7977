import { isOnlyForEmptyEvidence } from '../../domain/empty-evidence.ts';
import { isForLength } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import type { Item, ItemResult } from '../../domain/jobs.ts';
import type { Request } from '../../domain/request.ts';
import { TASKS } from '../../domain/tasks.ts';
import { failLine, isReport, isSettled, LOCAL_EVIDENCE, type Outcome, runLine } from '../cli/batch/run-line.ts';
import type { Factmend } from '../factmend.ts';
import { runTask } from '../run-task.ts';

/** `mayPass` says that it failed in a way that another try might not. */
export type Attempt = Omit<ItemResult, 'fingerprint'> & { mayPass: boolean };

export interface RunItemOptions {
  signal?: AbortSignal | undefined;
  onError(error: unknown): void;
}

const REFUSALS = ['invalid-input', 'too-large', 'no-evidence'];

/** As `factmend batch` runs a line, but with no files. It never rejects. */
export async function runItem(factmend: Factmend, item: Item, { signal, onError }: RunItemOptions): Promise<Attempt> {
  const { tenant, task, line, evidence } = item;
  async function run(request: Request) {
    try {
      const view = tenant === undefined ? factmend : factmend.forTenant(tenant);
      return await runTask(view, task, request, { signal, background: true, defaultEvidence: LOCAL_EVIDENCE });
    } catch (error) {
      if (error instanceof FactmendError || signal?.aborted) throw error;
      onError(error);
      throw new Error("Unexpected failure; the worker's log says where.");
    }
  }
  const fields = Object.keys(TASKS[task].request.shape);
  return toAttempt(await runLine(line, { run, fields, mapping: [], defaults: { evidence } }));
}

export function failItem({ line }: Item, code: 'crashed' | 'deadline', message: string): Attempt {
  return { ...toAttempt(failLine(line, [], { code, message })), mayPass: code === 'crashed' };
}

function toAttempt(outcome: Outcome): Attempt {
  const text = JSON.stringify(outcome);
  if ('error' in outcome) {
    return { outcome: text, kind: 'failed', mayPass: !REFUSALS.includes(outcome.error.code) };
  }
  const { result } = outcome;
  if (isSettled(outcome) || !isReport(result)) return { outcome: text, kind: 'settled', mayPass: false };
  const reasons = result.claims.flatMap(({ verdict, reason }) => (verdict === 'unchecked' ? reason : []));
  return {
    outcome: text,
    kind: 'unchecked',
    mayPass: !reasons.length || reasons.some((reason) => !isOnlyForEmptyEvidence(reason) && !isForLength(reason)),
  };
}
