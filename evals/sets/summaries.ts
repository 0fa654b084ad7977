import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { changedWords } from './changed-words.ts';
import { readData, readRecords } from './read-records.ts';

const SUMMEDITS_DOMAINS = ['ectsum', 'news', 'qmsumm', 'sales_call', 'sales_email', 'samsum', 'scitldr'];

export function loadSummedits(data: string): Labelled[] {
  return SUMMEDITS_DOMAINS.flatMap((domain) => {
    const rows: { doc: string; summary: string; label: number; original_summary: string }[] = JSON.parse(
      readData(join(data, 'summedits', `summedits_${domain}.json`)),
    );
    return rows.map(({ doc, summary, label, original_summary }) => ({
      request: { text: summary, sources: [doc] },
      label: label ? 'supported' : 'faulty',
      faults: label ? [] : changedWords(summary, original_summary),
      reference: label ? undefined : original_summary,
      group: original_summary,
      class: domain,
    }));
  });
}

interface DefactoRow {
  article: string;
  candidate: string;
  doc_id: number;
  has_error: boolean;
  intrinsic_error: boolean;
  feedback: { summary: string };
}

/** Each faulty summary comes with its correction, which is a clean example beside it. */
export function loadDefacto(data: string): Labelled[] {
  return ['train', 'val'].flatMap((part) =>
    readRecords<DefactoRow>(join(data, 'defacto', `${part}.jsonl`)).flatMap((row): Labelled[] => {
      const about = (text: string) => ({ request: { text, sources: [row.article] }, group: `${part} ${row.doc_id}` });
      if (!row.has_error) return [{ ...about(row.candidate), label: 'supported' }];
      const faults = changedWords(row.candidate, row.feedback.summary);
      return [
        {
          ...about(row.candidate),
          label: row.intrinsic_error ? 'faulty' : 'unsupported',
          faults,
          reference: row.feedback.summary,
        },
        { ...about(row.feedback.summary), label: 'supported' },
      ];
    }),
  );
}
