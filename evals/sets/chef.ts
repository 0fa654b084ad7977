import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readRecords } from './read-records.ts';

const LABELS = ['supported', 'refuted', 'unsupported'] as const;

/** Chinese claims with their gold sentences; those that have none are left out. */
export function loadChef(data: string): Labelled[] {
  return readRecords<{ claim: string; evidences: string; label: 0 | 1 | 2 }>(join(data, 'chef', 'dev.json'))
    .filter(({ evidences }) => evidences.trim())
    .map(({ claim, evidences, label }) => ({ request: { text: claim, sources: [evidences] }, label: LABELS[label] }));
}
