import { join } from 'node:path';
import { readRecords } from '../sets/read-records.ts';
import type { Annotated, AnnotatedSet, TextTriple } from './annotated.ts';

const SCIERC_CLASSES = {
  Task: 'applications, problems to solve, systems to construct',
  Method: 'methods, models, systems to use, tools',
  Metric: 'metrics and measures of quality',
  Material: 'data, datasets, corpora, resources',
  OtherScientificTerm: 'other scientific terms',
  Generic: 'general terms that refer to an entity, such as "approach" or "model"',
};
const SCIERC_RELATIONS = {
  'USED-FOR': 'is used for',
  'FEATURE-OF': 'is a feature of',
  'HYPONYM-OF': 'is a kind of',
  'PART-OF': 'is part of',
  'EVALUATE-FOR': 'is used to evaluate',
  COMPARE: 'is compared with',
  CONJUNCTION: 'is listed together with',
};

type Abstract = {
  doc_key: string;
  sentences: string[][];
  ner: [number, number, string][][];
  relations: [number, number, number, number, string][][];
};

/** A text for each sentence, its tokens joined by spaces. */
export function loadScierc(data: string, part: 'train' | 'dev'): AnnotatedSet {
  const texts = readRecords<Abstract>(join(data, 'scierc', `${part}.json`)).flatMap((abstract) => {
    let first = 0;
    return abstract.sentences.map((tokens, at): Annotated => {
      const words = tokens.map((token) => ({ '-LRB-': '(', '-RRB-': ')', '-LSB-': '[', '-RSB-': ']' })[token] ?? token);
      const [text, offset] = [words.join(' '), first];
      first += words.length;
      const textOf = (from: number, to: number) => words.slice(from - offset, to - offset + 1).join(' ');
      const terms = (abstract.ner[at] ?? []).map(([from, to, name]) => {
        const end = textOf(offset, to).length;
        return { start: end - textOf(from, to).length, end, class: name };
      });
      const triples = (abstract.relations[at] ?? []).map(
        ([a, b, c, d, name]): TextTriple => [textOf(a, b), name, textOf(c, d)],
      );
      return { group: abstract.doc_key, text, language: 'en', terms, triples };
    });
  });
  const classes = Object.entries(SCIERC_CLASSES).map(([name, description]) => ({ name, description }));
  const all = Object.keys(SCIERC_CLASSES);
  const relations = Object.entries(SCIERC_RELATIONS).map(([name, label]) => ({ name, label, domain: all, range: all }));
  return { form: { classes, relations }, texts };
}
