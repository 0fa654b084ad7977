import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import { type FactConflict, isFact } from '../domain/graph.ts';
import { frameClaim } from '../tools/judging/frame-claim.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findWords } from '../tools/text/words.ts';
import type { Argument, JudgeOptions } from './judge.ts';
import { type Weighed, weighEvidence } from './weigh.ts';

/**
 * Weighs evidence that may hold facts of the graph. Those refute a claim by the ontology's rules alone: a second value
 * looks like a contradiction to the judge, though a company may well make two products.
 */
export async function weighWithGraph(
  query: EvidenceQuery,
  passages: Passage[],
  options: JudgeOptions,
): Promise<Weighed> {
  const others = passages.filter((passage) => !isFact(passage));
  if (!options.graph || others.length === passages.length) return weighEvidence(query, passages, options);
  const weighOthers = async () => (others.length ? weighEvidence(query, others, options) : undefined);

  const conflicts = await options.graph.conflicts(query);
  if (conflicts.length) {
    const [winner, rest] = [refutation(query, conflicts), await weighOthers()];
    const isBacked = rest?.winner.verdict === 'supported';
    return isBacked ? { winner, opponent: { argument: rest.winner, lostOn: 'tie' } } : { winner };
  }

  const joint = await weighEvidence(query, passages, options);
  const { winner, opponent } = joint;
  const facts = [winner, opponent?.argument].flatMap((side) =>
    side?.verdict === 'supported' ? [] : (side?.frame.chosen.filter(isFact) ?? []),
  );
  const isDenial = winner.verdict === 'refuted' && facts.some(({ mayBeDenied }) => mayBeDenied);
  if (!facts.length || winner.verdict === 'no-claim') return joint;
  if (isDenial) return { ...joint, winner: { ...winner, held: true } };
  const { refuted, unsupported } = winner.judgement;
  const judgement = { ...winner.judgement, refuted: 0, unsupported: refuted + unsupported };
  return (
    (await weighOthers()) ?? {
      winner: winner.verdict === 'supported' ? winner : { ...winner, verdict: 'unsupported', judgement, held: true },
    }
  );
}

function refutation(query: EvidenceQuery, conflicts: FactConflict[]): Argument {
  const chosen = conflicts.map(({ passage }) => passage);
  const refuted = Math.max(...conflicts.map(({ confidence }) => confidence));
  const words = findWords(query.statement, query.language).map(({ start, end }) => ({
    start,
    end,
    suspicion: Number(conflicts.some((conflict) => overlaps(conflict, { start, end }))),
  }));
  return {
    frame: { ...frameClaim(query, chosen), chosen, telling: chosen.length },
    judgement: { supported: 0, refuted, unsupported: 1 - refuted, notAClaim: 0, words },
    verdict: 'refuted',
    support: 0,
    note: [...new Set(conflicts.map(({ note }) => note))].join(' '),
    conflicts,
  };
}
