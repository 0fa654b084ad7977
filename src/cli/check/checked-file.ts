import type { Claim, Report } from '../../../domain/report.ts';
import { oneLine, renderGrounds } from '../render-report.ts';

export type CheckedFile = { file: string } & (
  | { text: string; result: Report }
  | { error: { code: string; message: string } }
);

/** Tells the claims that count among a report's `faults`: an unsupported one does only against explicit sources. */
export function createFaultTest({ claims, faults }: Report): (claim: Claim) => boolean {
  const isContested = ({ verdict }: Claim) => verdict === 'refuted' || verdict === 'disputed';
  const closedWorld = faults > claims.filter(isContested).length;
  return (claim) => isContested(claim) || (closedWorld && claim.verdict === 'unsupported');
}

/** A claim's reason, then a line for each piece of its evidence. */
export function describeClaim(claim: Claim): string {
  return [oneLine(claim.reason), ...renderGrounds(claim, (_, text) => text)].join('\n');
}
