import { join } from 'node:path';
import { createOffsets } from '../../tools/text/offsets.ts';
import { readData } from '../sets/read-records.ts';
import type { Annotated, AnnotatedSet } from './annotated.ts';

/** The set names no articles, but neighbouring sentences come from the same one. */
const SENTENCES_IN_GROUP = 12;

type HabrTerm = { class: string; value: string; start_pos: number };
type HabrSentence = {
  id: number;
  text: string;
  terms: HabrTerm[];
  relations: { term1: HabrTerm; predicate: string; term2: HabrTerm }[];
};
type HabrClass = { name: string; description: string; examples?: Record<string, { value: string }[]> };
type HabrRelation = Record<'yes' | 'no', { description: string; examples: Record<string, string>[] }> & {
  'evaluation-questions'?: string[];
};

/**
 * The authors' classes and relations, with what their labels use and their lists leave out: the class Corpus, which
 * relates as Dataset does, and isAlternativeNameFor within each class. Sentences that are examples are left out.
 */
export function loadHabr(data: string): AnnotatedSet {
  const read = <Value>(name: string): Value => JSON.parse(readData(join(data, 'habr-cl', `${name}.json`)));
  const listed = read<Record<string, HabrClass>>('term_classes');
  const classes = [
    ...Object.entries(listed).map(([name, { name: label, description, examples }]) => ({
      name,
      label,
      description,
      terms: examples?.positive?.map(({ value }) => value),
    })),
    { name: 'Corpus', label: 'Корпус', description: 'собрание текстов' },
  ];
  const stated = Object.entries(read<Record<string, Record<string, HabrRelation>>>('relations')).flatMap(
    ([pair, own]) => {
      const [domain = '', range = ''] = pair.split('_');
      return Object.entries(own).map(([name, relation]) => ({
        name,
        description: relation.yes.description,
        domain,
        range,
        questions: relation['evaluation-questions'],
        examples: (['yes', 'no'] as const).flatMap((side) =>
          (relation[side]?.examples ?? [])
            .map(({ text = '', ...terms }) => {
              const [subject = '', object = ''] =
                domain === range ? Object.values(terms) : [terms[domain], terms[range]];
              return { text, subject, object, holds: side === 'yes' };
            })
            .filter(({ subject, object }) => subject && object),
        ),
      }));
    },
  );
  const asCorpus = (name: string) => (name === 'Dataset' ? 'Corpus' : name);
  const relations = [
    ...stated,
    ...stated.flatMap((one) =>
      [one.domain, one.range].includes('Dataset')
        ? { ...one, domain: asCorpus(one.domain), range: asCorpus(one.range) }
        : [],
    ),
    ...classes.map(({ name }) => ({ name: 'isAlternativeNameFor', domain: name, range: name })),
  ];
  const shown = new Set(stated.flatMap(({ examples }) => examples.map(({ text }) => text.trim())));
  const { sentences } = read<{ sentences: HabrSentence[] }>('sentences');
  const texts = sentences
    .filter(({ text }) => !shown.has(text.trim()))
    .map(({ id, text, terms, relations: own }): Annotated => {
      const { toUtf16 } = createOffsets(text);
      return {
        group: `habr ${Math.floor(id / SENTENCES_IN_GROUP)}`,
        text,
        language: 'ru',
        terms: terms.map(({ start_pos: at, value, class: name }) => ({
          start: toUtf16(at),
          end: toUtf16(at) + value.length,
          class: name,
        })),
        triples: own.map(({ term1, predicate, term2 }) => [term1.value, predicate, term2.value]),
      };
    });
  return { form: { classes, relations }, texts };
}
