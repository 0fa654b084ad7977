import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { changedWords } from './changed-words.ts';
import { readRecords } from './read-records.ts';

export const FEVER_LABELS = { SUPPORTS: 'supported', REFUTES: 'refuted', 'NOT ENOUGH INFO': 'unsupported' } as const;

interface Row {
  case_id: string;
  claim: string;
  evidence: string;
  label: keyof typeof FEVER_LABELS;
  page: string;
}

export function loadVitaminc(data: string): Labelled[] {
  const rows = readRecords<Row>(join(data, 'vitaminc', 'test.jsonl'));
  const keyOf = (row: Row) => `${row.case_id} ${row.evidence}`;
  const truths = new Map(rows.filter((row) => row.label === 'SUPPORTS').map((row) => [keyOf(row), row.claim]));
  return rows.map((row) => {
    // A twin claim that the same evidence supports shows which words are at fault, if it differs in only a few.
    const truth = row.label === 'SUPPORTS' ? undefined : truths.get(keyOf(row));
    const faults = truth ? changedWords(row.claim, truth) : [];
    return {
      request: { text: row.claim, sources: [{ title: row.page, text: row.evidence }] },
      label: FEVER_LABELS[row.label],
      faults: faults.length <= 5 ? faults : [],
      group: row.page,
    };
  });
}
