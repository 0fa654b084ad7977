import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readRecords } from './read-records.ts';
import type { FEVER_LABELS } from './vitaminc.ts';

interface Row {
  text: string;
  label: keyof typeof FEVER_LABELS;
  wikipedia_page: string;
  gold_evidence: { text: string }[];
  retrieved_evidence: { text: string }[];
}

/** FoolMeTwice, with the gold sentences among the others that its players were shown. */
export function loadFoolMeTwice(data: string): Labelled[] {
  return readRecords<Row>(join(data, 'foolmetwice', 'dev.jsonl')).map((row) => {
    const sentences = new Set([...row.gold_evidence, ...row.retrieved_evidence].map(({ text }) => text));
    return {
      request: { text: row.text, sources: [{ title: row.wikipedia_page, text: [...sentences].sort().join('\n\n') }] },
      // Players' false claims are often ones on which the evidence is merely silent.
      label: row.label === 'SUPPORTS' ? 'supported' : 'faulty',
      group: row.wikipedia_page,
    };
  });
}
