import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readData } from './read-records.ts';

interface Sample {
  source: string;
  summary: string;
  annotations: { label: string[]; summary_start: number; summary_end: number }[];
}

/** Our copy has no thirteenth. */
const BATCHES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16];

/** Words are at fault when any annotator called them unwanted or questionable, and not when merely benign. */
export function loadFaithbench(data: string): Labelled[] {
  return BATCHES.flatMap((batch) => {
    const { samples }: { samples: Sample[] } = JSON.parse(readData(join(data, 'faithbench', `batch_${batch}.json`)));
    return samples.map(({ source, summary, annotations }): Labelled => {
      const faults = annotations
        .filter(({ label }) => label.some((name) => name !== 'Benign'))
        .map(({ summary_start: start, summary_end: end }) => ({ start, end }));
      return {
        request: { text: summary, sources: [source], offsets: 'codepoint' },
        label: faults.length ? 'faulty' : 'supported',
        faults,
      };
    });
  });
}
