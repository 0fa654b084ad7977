import { type Entity, type Ontology, type OntologyClass, type Relation, VALUE_CLASSES } from '../../domain/ontology.ts';
import { oversized } from '../documents/entry.ts';
import { wordsOf } from './names.ts';

export const isValueClass = (name: string) => (VALUE_CLASSES as readonly string[]).includes(name);

/** Which kind of quantity a class stands for, if any. */
export function datatypeOf({ name }: Pick<OntologyClass, 'name'>): 'number' | 'date' | undefined {
  if (/^(?:number|integer|decimal|число)$/i.test(name)) return 'number';
  return /^(?:(?:calendar )?date|year|дата|год)$/i.test(name) ? 'date' : undefined;
}

export function labelsOf(name: string, given: (string | undefined)[] = []): string[] {
  const labels = [...new Set(given.flatMap((label) => (label ? wordsOf(label) : [])))];
  return labels.length ? labels : [wordsOf(name)];
}

export function plainRelation(name: string): Relation {
  const nothing = { domain: [], range: [], questions: [], examples: [] };
  return { name, labels: labelsOf(name), functional: false, symmetric: false, ...nothing };
}

function plainClass(name: string): OntologyClass {
  return { name, labels: labelsOf(name), parents: [], disjoint: [] };
}

/** A prefix or a column's name is written once and stands in every fact, so a small file can spell out to any size. */
const MAX_SPELLED_OUT = 300_000_000;

/** Hands names back, until they add up to too much. */
export function createMeter() {
  let length = 0;
  return <Name extends string>(name: Name): Name => {
    length += name.length;
    if (length <= MAX_SPELLED_OUT) return name;
    throw oversized(`Its names, spelled out, come to over ${MAX_SPELLED_OUT / 1e6} million characters. Split it.`);
  };
}

/** Collects an ontology, and declares at the end whatever was used without being declared. */
export function startOntology() {
  const ontology: Ontology = { classes: [], relations: [], entities: [], facts: [], rejected: [] };
  const places = new Map<string, number>();
  return {
    ...ontology,
    /** The index of the entity with this key, which is added if it is new. */
    place(key: string, make: () => Entity): number {
      if (!places.has(key)) places.set(key, ontology.entities.push(make()) - 1);
      return places.get(key) as number;
    },
    find: (key: string) => places.get(key),
    finish(): Ontology {
      const { classes, relations, entities, facts } = ontology;
      const undeclared = (used: string[], declared: { name: string }[]) => {
        const names = new Set(used);
        for (const { name } of declared) names.delete(name);
        return [...names];
      };
      const spend = createMeter();
      const predicates = facts.map(([, relation]) => spend(relation));
      for (const name of undeclared(predicates, relations)) relations.push(plainRelation(name));
      const used = [
        ...classes.flatMap(({ parents, disjoint }) => [...parents, ...disjoint]),
        ...relations.flatMap(({ domain, range }) => [...domain, ...(range.length ? range : ['number', 'date'])]),
        ...entities.flatMap((entity) => entity.classes),
      ];
      for (const name of undeclared(used.map(spend), classes)) classes.push(plainClass(name));
      return ontology;
    },
  };
}
