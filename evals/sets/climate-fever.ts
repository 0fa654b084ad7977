import { join } from 'node:path';
import type { LabelledClaim } from '../../tools/learning/scorers/score-claims.ts';
import { readRecords } from './read-records.ts';

const LABELS = {
  SUPPORTS: 'supported',
  REFUTES: 'refuted',
  NOT_ENOUGH_INFO: 'unsupported',
  DISPUTED: 'disputed',
} as const;

interface Row {
  claim: string;
  claim_label: keyof typeof LABELS;
  evidences: { article: string; evidence: string }[];
}

/** Each of a claim's five sentences is a source of its own, so that they can disagree. */
export function loadClimateFever(data: string): LabelledClaim[] {
  return readRecords<Row>(join(data, 'climate-fever', 'climate-fever.jsonl')).map((row) => ({
    request: {
      text: row.claim,
      sources: row.evidences.map(({ article, evidence }) => ({ title: article, text: evidence })),
    },
    label: LABELS[row.claim_label],
    group: row.evidences[0]?.article ?? row.claim,
    class: LABELS[row.claim_label],
  }));
}
