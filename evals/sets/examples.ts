import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { ownData } from '../paths.ts';
import { readRecords } from './read-records.ts';

interface Row {
  language: string;
  question: string;
  source: string;
  /** The text marks its faulty words ⟦so⟧. */
  claims: [label: 'supported' | 'refuted' | 'unsupported' | 'none', kind: string, text: string][];
}

const FOLDER = ownData('examples');

/** Our own model-labelled examples, in the voice of a chatbot. */
export function loadExamples(): Labelled[] {
  const rows = readdirSync(FOLDER)
    .sort()
    .flatMap((file) => readRecords<Row>(join(FOLDER, file)));
  return rows.flatMap(({ language, question, source, claims }, at) => {
    const labelled = claims.map(([label, kind, marked]): Labelled => {
      const faults = Array.from(marked.matchAll(/⟦(.*?)⟧/g), ({ 1: words = '', index }, count) => {
        return { start: index - 2 * count, end: index - 2 * count + words.length };
      });
      const request = { text: marked.replace(/[⟦⟧]/g, ''), language, question, sources: [source] };
      return { request, label: label === 'none' ? 'no-claims' : label, faults, group: source, class: kind };
    });
    // One sentence of each row also meets a source about something else, which can neither support nor refute it.
    const stray = labelled[at % labelled.length] as Labelled;
    const stranger = rows[(at + 17) % rows.length] as Row;
    const isClaim = stray.label !== 'no-claims';
    const astray: Labelled = {
      request: { ...stray.request, sources: [stranger.source] },
      label: isClaim ? 'unsupported' : 'no-claims',
      faults: isClaim ? [{ start: 0, end: stray.request.text.length }] : [],
      group: source,
      class: 'irrelevant',
    };
    return [...labelled, astray];
  });
}
