import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readRecords } from './read-records.ts';

interface Row {
  source_id: number;
  source: string | { question: string; passages: string } | object;
  responses: {
    response: string;
    labels: { start: number; end: number; label_type: string; due_to_null: boolean }[];
  }[];
}

export function loadRagtruth(data: string): Labelled[] {
  return ['qa', 'summary', 'data2txt'].flatMap((task) =>
    readRecords<Row>(join(data, 'ragtruth', `ragtruth_${task}.jsonl`)).flatMap(({ source_id, source, responses }) =>
      responses.map(({ response, labels }): Labelled => {
        const faults = labels.map(({ start, end, label_type, due_to_null }) => {
          const isConflict = label_type.includes('Conflict') && !due_to_null;
          return { start, end, verdict: isConflict ? ('refuted' as const) : ('unsupported' as const) };
        });
        return {
          request: { text: response, offsets: 'codepoint', ...contextOf(source) },
          label: faults.length ? 'faulty' : 'supported',
          faults,
          group: String(source_id),
          class: task,
        };
      }),
    ),
  );
}

function contextOf(source: Row['source']): { question?: string; sources: string[] } {
  if (typeof source === 'string') return { sources: [source] };
  if ('passages' in source) return { question: source.question, sources: [source.passages] };
  return { sources: [JSON.stringify(source)] };
}
