import { EXIT, exitCodeOfReport } from '../exit-code.ts';
import { count } from '../terminal.ts';
import { isReport, type Outcome } from './run-line.ts';

/** Counts a batch's lines by the exit code that each would have had alone. */
export function createTally(total: number) {
  const started = performance.now();
  const byCode = new Map<number, number>();
  const lines = (code: number) => byCode.get(code) ?? 0;
  let done = 0;
  let kept = 0;
  let firstError: string | undefined;
  let firstUnchecked: string | undefined;

  const seconds = () => (performance.now() - started) / 1000;
  const counts = () =>
    `${lines(EXIT.clean)} clean, ${lines(EXIT.fault)} with faults, ${lines(EXIT.unchecked)} unchecked, ` +
    count(lines(EXIT.badInput), 'error');

  return {
    add(outcome: Outcome, wasKept: boolean): void {
      const code = exitCodeOf(outcome);
      byCode.set(code, lines(code) + 1);
      done++;
      if (wasKept) kept++;
      if ('error' in outcome) firstError ??= outcome.error.message;
      else if (isReport(outcome.result))
        firstUnchecked ??= outcome.result.claims.find((claim) => claim.verdict === 'unchecked')?.reason;
    },
    progress(): string {
      const left = done > kept ? `, ${duration((seconds() / (done - kept)) * (total - done))} left` : '';
      return `${done}/${total}${left}: ${counts()}`;
    },
    summary(): string {
      const resumed = kept > 0 ? ` (${kept} kept from an earlier run)` : '';
      const cause = firstError ?? (firstUnchecked && `Unchecked: ${firstUnchecked}`) ?? '';
      return `${count(done, 'line')} in ${duration(seconds())}${resumed}: ${counts()}. ${cause}`
        .replace(/\s+/g, ' ')
        .trim();
    },
    exitCode: (): number => [EXIT.badInput, EXIT.fault, EXIT.unchecked].find((code) => lines(code) > 0) ?? EXIT.clean,
  };
}

function exitCodeOf(outcome: Outcome): number {
  if ('error' in outcome) return EXIT.badInput;
  return isReport(outcome.result) ? exitCodeOfReport(outcome.result) : EXIT.clean;
}

function duration(seconds: number): string {
  return seconds < 120 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
