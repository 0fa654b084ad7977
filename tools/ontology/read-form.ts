import { FactmendError, parseInput } from '../../domain/errors.ts';
import { type Entity, type Ontology, ontologyFormSchema } from '../../domain/ontology.ts';
import { isValueClass, labelsOf, startOntology } from './build-ontology.ts';

const listOf = (given: string | string[] = []) => [given].flat();
const TYPE = /^(?:a|rdf:type)$/;

/** Reads the short JSON form. */
export function readForm(value: unknown): Ontology {
  const { classes = [], relations = [], facts = [] } = parseInput(ontologyFormSchema, value, 'ontology');
  const built = startOntology();
  const synonyms = new Map<string, number>();
  const placeOf = (name: string) =>
    built.find(name) ?? synonyms.get(name) ?? built.place(name, () => ({ names: [name], classes: [] }));
  const declared = new Set<string>();
  for (const { name } of classes) {
    if (declared.has(name)) throw invalid(`the class "${name}" is listed twice.`);
    declared.add(name);
  }
  /** A misspelt class would silently allow nothing. */
  const known = (given: string | string[] | undefined, owner: string) => {
    const stray = listOf(given).find((name) => declared.size && !declared.has(name) && !isValueClass(name));
    if (stray) throw invalid(`"${owner}" names the class "${stray}", which is not in "classes".`);
    return listOf(given);
  };

  for (const { name, label, synonyms: others = [], description, parent, disjoint, ...words } of classes) {
    const labels = labelsOf(name, [label ?? name, ...others]);
    built.classes.push({ name, labels, description, parents: known(parent, name), disjoint: known(disjoint, name) });
    for (const [first = '', ...rest] of (words.terms ?? []).map(listOf)) {
      const place = built.place(first, () => ({ names: [first], classes: [] }));
      const entity = built.entities[place] as Entity;
      entity.names = [...new Set([...entity.names, ...rest])];
      entity.classes = [...new Set([...entity.classes, name])];
      for (const synonym of rest) synonyms.set(synonym, place);
    }
    for (const term of words.notTerms ?? []) built.rejected.push({ name: term, class: name });
  }

  for (const { name, label, synonyms: others = [], domain, range, examples = [], ...rest } of relations) {
    built.relations.push({
      ...rest,
      name,
      labels: labelsOf(name, [label ?? name, ...others]),
      domain: known(domain, name),
      range: known(range, name),
      functional: rest.functional ?? false,
      symmetric: rest.symmetric ?? false,
      questions: rest.questions ?? [],
      examples: examples.map((example) => ({ ...example, holds: example.holds ?? true })),
    });
  }

  const names = new Set(relations.map(({ name }) => name));
  for (const [subject] of facts) placeOf(subject);
  for (const [subject, relation, object] of facts) {
    const text = String(object);
    if (TYPE.test(relation)) built.entities[placeOf(subject)]?.classes.push(...known(text, subject));
    else if (names.size && !names.has(relation)) {
      throw invalid(`a fact of "${subject}" names the relation "${relation}", which is not in "relations".`);
    } else built.facts.push([placeOf(subject), relation, built.find(text) ?? synonyms.get(text) ?? text]);
  }
  return built.finish();
}

function invalid(cause: string): FactmendError {
  return new FactmendError('invalid-input', `Invalid ontology: ${cause}`);
}
