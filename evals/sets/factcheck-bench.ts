import { join } from 'node:path';
import type { LabelledClaim } from '../../tools/learning/scorers/score-claims.ts';
import { readRecords } from './read-records.ts';

const LABELS = { true: 'supported', false: 'refuted', unknown: 'unsupported' } as const;

/** Every list has an item for each claim. */
interface Sentence {
  claims: string[];
  claims_factuality_label: (boolean | 'unknown' | 'NA')[];
  auto_evidence: string[][];
}

/** The annotators' claims, each with the five web passages that were found for it. Those with no label are left out. */
export function loadFactcheckBench(data: string): LabelledClaim[] {
  const path = join(data, 'factcheck-bench', 'factcheck-GPT-benchmark.jsonl');
  return readRecords<{ prompt: string; sentences: Record<string, Sentence> }>(path).flatMap(({ prompt, sentences }) =>
    Object.values(sentences).flatMap((sentence) =>
      sentence.claims.flatMap((text, at) => {
        const given = sentence.claims_factuality_label[at] ?? 'NA';
        if (given === 'NA') return [];
        const label = LABELS[`${given}`];
        return { request: { text, sources: sentence.auto_evidence[at] ?? [] }, label, group: prompt, class: label };
      }),
    ),
  );
}
