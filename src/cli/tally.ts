import type { Report } from '../../domain/report.ts';
import { ratio } from '../../tools/lists/sums.ts';
import { isReport, type Outcome } from './batch/run-line.ts';
import { EXIT, exitCodeOfReport } from './exit-code.ts';
import { count } from './terminal.ts';

interface TallyOptions {
  /** What is counted, like "line". */
  item: string;
  /** What is said of an item with no claims. */
  noClaims: string;
  /** False for a task that gives no report, whose items are only done or errors. */
  hasVerdicts: boolean;
}

/** Counts each outcome once, under the worst that can be said of it. */
export function createTally(total: number, { item, noClaims, hasVerdicts }: TallyOptions) {
  const started = performance.now();
  const items = { clean: 0, faulty: 0, abstained: 0, unchecked: 0, errors: 0 };
  let [done, kept, scored, scoreSum] = [0, 0, 0, 0];
  let firstError: string | undefined;
  let firstUnchecked: string | undefined;

  const seconds = () => (performance.now() - started) / 1000;
  function counts(): string {
    const { clean, faulty, abstained, unchecked, errors } = items;
    const verdicts = `${clean} clean, ${faulty} with faults, ${abstained} ${noClaims}, ${unchecked} unchecked`;
    return `${hasVerdicts ? verdicts : `${clean} done`}, ${count(errors, 'error')}`;
  }

  function addReport(report: Report): void {
    items[kindOf(report)]++;
    firstUnchecked ??= report.claims.find((claim) => claim.verdict === 'unchecked')?.reason;
    if (report.score === null) return;
    scored++;
    scoreSum += report.score;
  }

  return {
    add(outcome: Outcome, wasKept = false): void {
      done++;
      if (wasKept) kept++;
      if ('error' in outcome) {
        items.errors++;
        firstError ??= outcome.error.message;
      } else if (isReport(outcome.result)) addReport(outcome.result);
      else items.clean++;
    },
    progress(): string {
      const left = done > kept ? `, ${duration((seconds() / (done - kept)) * (total - done))} left` : '';
      return `${done}/${total}${left}: ${counts()}`;
    },
    totals: () =>
      hasVerdicts
        ? { total: done, ...items, scored, meanScore: ratio(scoreSum, scored) }
        : { total: done, errors: items.errors },
    summary(): string {
      const resumed = kept > 0 ? ` (${kept} kept from an earlier run)` : '';
      const mean = scored > 0 ? `Mean score ${(scoreSum / scored).toFixed(3)} over ${count(scored, item)}.` : '';
      const cause = firstError ?? (firstUnchecked && `Unchecked: ${firstUnchecked}`) ?? '';
      return `${count(done, item)} in ${duration(seconds())}${resumed}: ${counts()}. ${mean} ${cause}`
        .replace(/\s+/g, ' ')
        .trim();
    },
    exitCode(): number {
      if (items.errors) return EXIT.badInput;
      if (items.faulty) return EXIT.fault;
      return items.unchecked ? EXIT.unchecked : EXIT.clean;
    },
  };
}

function kindOf(report: Report) {
  const code = exitCodeOfReport(report);
  if (code === EXIT.fault) return 'faulty';
  if (code === EXIT.unchecked) return 'unchecked';
  return (report.repair ?? report).verdict === 'no-claims' ? 'abstained' : 'clean';
}

function duration(seconds: number): string {
  return seconds < 120 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
