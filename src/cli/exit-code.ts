import type { ErrorCode } from '../../domain/errors.ts';
import type { Report } from '../../domain/report.ts';

export const EXIT = { clean: 0, fault: 1, badInput: 2, unchecked: 3, crash: 70, brokenPipe: 141 } as const;

export function exitCodeOfReport(report: Report): number {
  const { faults, verdict } = report.repair ?? report;
  if (faults > 0) return EXIT.fault;
  return verdict === 'unchecked' ? EXIT.unchecked : EXIT.clean;
}

export function exitCodeOfError(code: ErrorCode): number {
  return code === 'invalid-input' || code === 'too-large' ? EXIT.badInput : EXIT.unchecked;
}
