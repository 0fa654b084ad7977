import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { readRecords } from './read-records.ts';

interface Row {
  article: string;
  summary_sentences: { sentence: string; responses: { response: 'yes' | 'no' }[] }[];
}

/** Each sentence is a record, labelled by its workers' majority. */
export function loadQags(data: string): Labelled[] {
  return ['cnndm', 'xsum'].flatMap((part) =>
    readRecords<Row>(join(data, 'qags', `mturk_${part}.jsonl`)).flatMap(({ article, summary_sentences }) =>
      summary_sentences.map(({ sentence, responses }): Labelled => {
        const ayes = responses.filter(({ response }) => response === 'yes').length;
        return {
          request: { text: sentence, sources: [article] },
          label: 2 * ayes > responses.length ? 'supported' : 'faulty',
          class: part,
        };
      }),
    ),
  );
}
