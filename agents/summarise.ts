import { type Report, VERDICTS, type Verdict } from '../domain/report.ts';

/** What a text's claims come to. Absence of evidence is a fault only where the sources are all there is. */
export function summarise(verdicts: Verdict[], closedWorld: boolean): Pick<Report, 'verdict' | 'score' | 'faults'> {
  const count = (...kinds: Verdict[]) => verdicts.filter((verdict) => kinds.includes(verdict)).length;
  return {
    verdict: VERDICTS.find((verdict) => count(verdict)) ?? 'no-claims',
    score: verdicts.length && !count('unchecked') ? count('supported') / verdicts.length : null,
    faults: count('refuted', 'disputed') + (closedWorld ? count('unsupported') : 0),
  };
}
