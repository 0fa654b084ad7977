import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Labelled } from '../../domain/labelled.ts';
import { readData } from './read-records.ts';

const LABELS = { entailment: 'supported', contradiction: 'refuted', neutral: 'unsupported' } as const;

interface Row {
  sentence1: string;
  sentence2: string;
  gold_label: keyof typeof LABELS;
  promptID: string;
}

export function loadXnliRussian(data: string): Labelled[] {
  return parse<Row>(readData(join(data, 'xnli-ru', 'xnli_ru.csv')), { columns: true }).map((row) => ({
    request: { text: row.sentence2, sources: [row.sentence1] },
    label: LABELS[row.gold_label],
    group: row.promptID,
  }));
}
