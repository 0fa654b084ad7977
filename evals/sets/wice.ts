import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readRecords } from './read-records.ts';

interface Row {
  claim: string;
  evidence: string[];
  label: 'supported' | 'partially_supported' | 'not_supported';
  meta: { claim_title: string };
}

/** A Wikipedia sentence against the whole page that it cites. Partial support is a fault. */
export function loadWice(data: string): Labelled[] {
  return readRecords<Row>(join(data, 'wice', 'dev.jsonl')).map(({ claim, evidence, label, meta }) => ({
    request: { text: claim, sources: [evidence.join('\n\n')] },
    label: label === 'supported' ? 'supported' : 'faulty',
    group: meta.claim_title,
  }));
}
