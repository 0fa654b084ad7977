import type { Passage } from '../domain/evidence.ts';
import type { Claim, Evidence } from '../domain/report.ts';
import type { Finding } from './assess.ts';
import { type JudgeOptions, judgeClaim } from './judge.ts';

const round = (probability: number) => Math.round(probability * 1e3) / 1e3;

/** Gives each quote of a claim its neighbours, and the judge's reading of it alone. The verdict is not affected. */
export async function addDetail(claim: Claim, finding: Finding, options: JudgeOptions): Promise<Claim> {
  if (finding.verdict === 'unchecked') return claim;
  const { query } = finding;
  const passages = finding.passages.filter(({ origin }) => !origin.private);
  const readings = new Map<Passage, ReturnType<typeof judgeClaim>>();

  async function detail<Quoted extends Evidence>(quoted: Quoted): Promise<Quoted> {
    const passage = passages.find(({ origin, quote }) => origin.id === quoted.source.id && quote === quoted.quote);
    if (!passage) return quoted;
    const beside = (step: number) =>
      passages.find(({ origin, position }) => origin === passage.origin && position === passage.position + step);
    const context = { before: beside(-1)?.text ?? '', after: beside(1)?.text ?? '' };
    const reading = readings.get(passage) ?? judgeClaim(query, [passage], options);
    readings.set(passage, reading);
    // A model that fails here has already given the verdict.
    const judgement = (await reading.catch(() => undefined))?.judgement;
    if (!judgement) return { ...quoted, context };
    const [supports, refutes] = [round(judgement.supported), round(judgement.refuted)];
    return { ...quoted, context, scores: { supports, refutes, neutral: round(Math.max(0, 1 - supports - refutes)) } };
  }

  const { argumentation } = claim;
  const [evidence, sides] = await Promise.all([
    Promise.all(claim.evidence.map(detail)),
    Promise.all(argumentation?.arguments.map(detail) ?? []),
  ]);
  return { ...claim, evidence, ...(argumentation && { argumentation: { ...argumentation, arguments: sides } }) };
}
