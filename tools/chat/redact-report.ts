import type { Claim, Edit, Evidence, Report } from '../../domain/report.ts';

const REASONS = {
  supported: 'The evidence supports this.',
  refuted: 'The evidence contradicts this.',
  disputed: 'The sources disagree on this.',
  unsupported: 'Nothing in the evidence backs this.',
};

/** A report with no word of the evidence. It lists what stays, so that a field added later cannot leak. */
export function redactReport(report: Report, objection: (statement: string) => string | undefined): Report {
  const { verdict, score, faults, manipulation, fingerprint, repair } = report;
  const claims = report.claims.map(({ statement, span, verdict, support, suspects, reason, evidence }): Claim => {
    const told = verdict === 'unchecked' ? reason : (objection(statement) ?? REASONS[verdict]);
    return { statement, span, verdict, support, suspects, reason: told, evidence: evidence.map(unquoted) };
  });
  const edits = repair?.edits.map(({ span, replacement, claim, kind, evidence }): Edit => {
    return { span, replacement, claim, kind, reason: claims[claim]?.reason ?? '', evidence: evidence.map(unquoted) };
  });
  return {
    verdict,
    score,
    faults,
    claims,
    manipulation,
    fingerprint,
    ...(repair && edits && { repair: { ...repair, edits } }),
  };
}

const unquoted = ({ source: { id }, stance }: Evidence): Evidence => ({ source: { id }, quote: '', stance });
