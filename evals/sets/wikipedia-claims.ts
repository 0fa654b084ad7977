import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import type { LabelledClaim } from '../../tools/learning/scorers/score-claims.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import type { Page } from './corpora.ts';
import { readRecords } from './read-records.ts';
import { FEVER_LABELS } from './vitaminc.ts';

interface Sentence {
  section_header: string;
  text: string;
}

interface Row {
  text: string;
  label: keyof typeof FEVER_LABELS;
  wikipedia_page: string;
  gold_evidence: Sentence[];
  retrieved_evidence: Sentence[];
}

/** FoolMeTwice, with the gold sentences among the others that its players were shown. */
export function loadFoolMeTwice(data: string): Labelled[] {
  return readRows(data).map((row) => {
    const sentences = new Set([...row.gold_evidence, ...row.retrieved_evidence].map(({ text }) => text));
    return {
      request: { text: row.text, sources: [{ title: row.wikipedia_page, text: [...sentences].sort().join('\n\n') }] },
      // Players' false claims are often ones on which the evidence is merely silent.
      label: row.label === 'SUPPORTS' ? 'supported' : 'faulty',
      group: row.wikipedia_page,
    };
  });
}

/** FoolMeTwice with no sources, and the page's title as the question. */
export function loadOpenFoolMeTwice(data: string): LabelledClaim[] {
  return readRows(data).map((row) => ({
    request: { text: row.text, question: row.wikipedia_page },
    label: FEVER_LABELS[row.label],
    gold: [row.gold_evidence.map(({ text }) => text)],
    group: row.wikipedia_page,
    class: FEVER_LABELS[row.label],
  }));
}

/** Every sentence that any player saw of a page, under its section. They are sorted, so that gold ones do not stand out. */
export function loadFoolMeTwicePages(data: string): Page[] {
  return [...groupBy(readRows(data), (row) => row.wikipedia_page)].map(([title, rows]) => {
    const sentences = rows.flatMap((row) => [...row.gold_evidence, ...row.retrieved_evidence]);
    const sections = [...groupBy(sentences, ({ section_header }) => section_header)].map(([header, own]) =>
      [`## ${header.replaceAll(' | ', ', ')}`, ...[...new Set(own.map(({ text }) => text))].sort()].join('\n\n'),
    );
    return { title, text: sections.sort().join('\n\n') };
  });
}

function readRows(data: string): Row[] {
  return readRecords<Row>(join(data, 'foolmetwice', 'dev.jsonl'));
}
