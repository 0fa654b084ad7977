import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OntologyForm } from '../../domain/ontology.ts';
import type { Range } from '../../domain/text.ts';
import { createOffsets } from '../../tools/text/offsets.ts';
import { ownData } from '../paths.ts';
import { readData, readRecords } from '../sets/read-records.ts';

export type TextTriple = [subject: string, predicate: string, object: string];

export interface Annotated {
  /** Texts of one group stay on one side of a split. */
  group: string;
  text: string;
  language: string;
  terms: (Range & { class: string })[];
  triples: TextTriple[];
}

export interface AnnotatedSet {
  form: OntologyForm;
  texts: Annotated[];
}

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

/** Gives each class the terms that `texts` mark with it most often. */
export function withDictionary(form: OntologyForm, texts: Annotated[]): OntologyForm {
  const counts = new Map<string, Map<string, number>>();
  for (const { text, terms } of texts) {
    for (const { start, end, class: name } of terms) {
      const own = counts.get(text.slice(start, end)) ?? new Map<string, number>();
      counts.set(text.slice(start, end), own.set(name, (own.get(name) ?? 0) + 1));
    }
  }
  const entries = Array.from(counts, ([term, own]) => ({ term, name: [...own].sort((a, b) => b[1] - a[1])[0]?.[0] }));
  const classes = form.classes?.map((given) => {
    const one = typeof given === 'string' ? { name: given } : given;
    return {
      ...one,
      terms: [...(one.terms ?? []), ...entries.flatMap(({ term, name }) => (name === one.name ? term : []))],
    };
  });
  return { ...form, classes };
}

const OWN_FOLDER = ownData('extraction');

/**
 * Our own examples. A section has a header with its language, a line of relations with their domains and ranges, and a
 * text on each line. `{term|relation@2}` is an object of the second term, `{term|relation}` of the first plain `{term}`,
 * and `{term|=Class}` stands in no relation.
 */
export function loadOwnSets(): AnnotatedSet[] {
  const files = readdirSync(OWN_FOLDER).sort();
  const sections = files.flatMap((file) => readFileSync(join(OWN_FOLDER, file), 'utf8').split(/^# /m).slice(1));
  return sections.map((section) => {
    const [header = '', list = '', ...lines] = section.trim().split('\n');
    const relations = list
      .slice(2)
      .split('; ')
      .map((entry) => {
        const [name = '', domain = '', range = ''] = entry.split(' ');
        return { name, domain, range };
      });
    const names = new Set(relations.flatMap(({ domain, range }) => [domain, range]));
    const classes = [...names].filter((name) => !/^(?:number|date|string)$/.test(name));
    const texts = lines.map((line) => ({ group: header, language: header.slice(0, 2), ...readMarks(line, relations) }));
    return { form: { classes, relations }, texts };
  });
}

function readMarks(line: string, relations: Record<'name' | 'domain' | 'range', string>[]) {
  let shift = 0;
  const marks = Array.from(line.matchAll(/\{([^|}]+)(?:\|([^@}]+)(?:@(\d))?)?\}/g), (match) => {
    const [whole, text = '', role = '', subject] = match;
    const start = match.index - shift;
    shift += whole.length - text.length;
    return { start, end: start + text.length, text, role, subject, class: role.startsWith('=') ? role.slice(1) : '' };
  });
  const links = marks.flatMap((object) =>
    (object.class || !object.role ? [] : object.role.split(',')).map((name) => {
      const relation = relations.find((one) => one.name === name);
      const subject = object.subject ? marks[Number(object.subject) - 1] : marks.find(({ role }) => !role);
      if (!relation || !subject || subject === object) throw new Error(`"${name}" is marked wrongly in: ${line}`);
      object.class ||= relation.range;
      return { subject, relation, object };
    }),
  );
  for (const { subject, relation } of links) subject.class ||= relation.domain;
  return {
    text: line.replace(/\{([^|}]+)[^}]*\}/g, '$1'),
    terms: marks.map(({ start, end, class: name }) => ({ start, end, class: name })),
    triples: links.map(({ subject, relation, object }): TextTriple => [subject.text, relation.name, object.text]),
  };
}
