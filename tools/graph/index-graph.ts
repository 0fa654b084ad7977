import { DEFAULT_AUTHORITY, type Origin } from '../../domain/evidence.ts';
import type { Entity, OntologyClass, Relation } from '../../domain/ontology.ts';
import { plainRelation } from '../ontology/build-ontology.ts';
import { createHierarchy } from '../ontology/hierarchy.ts';
import { createNameIndex, keyOf } from '../ontology/names.ts';
import type { StoredGraph } from './graph-store.ts';

/** A thing, or a literal value. */
export interface GraphNode extends Entity {
  origin: Origin;
  edges: Edge[];
  incoming: Edge[];
}

export interface Edge {
  subject: GraphNode;
  relation: Relation;
  object: GraphNode;
  origin: Origin;
  position: number;
}

export type GraphIndex = ReturnType<typeof indexGraph>;

const LEGAL_FORM = /,? (?:Inc|Ltd|LLC|Corp|Co|GmbH|AG|plc|S\.A)\.?$/i;
/** A longer literal is a description. */
const LONGEST_NAME = 100;

/** "Acme, Inc.", "Mercury (planet)" and "Albion, Oregon" also go by their first part. */
export function shortName(name: string): string {
  return name
    .replace(/ \([^()]*\)$/, '')
    .replace(LEGAL_FORM, '')
    .replace(/, .*/, '')
    .replace(/^the /i, '');
}

export const isYesOrNo = (name: string) => /^(?:true|false|yes|no|да|нет)$/i.test(name);

/** Joins the files into one graph: things by IRI, or by name when they have none, and classes and properties by name. */
export function indexGraph(files: StoredGraph[]) {
  const classes = new Map<string, OntologyClass>();
  const relations = new Map<string, Relation>();
  for (const { ontology } of files) {
    for (const one of ontology.classes) classes.set(one.name, join(classes.get(one.name), one));
    for (const one of ontology.relations) relations.set(one.name, join(relations.get(one.name), one));
  }
  for (const { name, inverse } of [...relations.values()]) {
    if (inverse) relations.set(inverse, { ...(relations.get(inverse) ?? plainRelation(inverse)), inverse: name });
  }

  const nodes = new Map<string, GraphNode>();
  const byName = new Map<string, GraphNode>();
  function nodeOf({ iri, names, classes: own }: Entity, origin: Origin): GraphNode {
    const [name = ''] = names;
    const key = iri ?? `"${name}`;
    const node = nodes.get(key) ??
      (iri ? undefined : byName.get(name)) ?? { iri, names: [], classes: [], origin, edges: [], incoming: [] };
    nodes.set(key, node);
    if (!node.classes.length && own.length) node.origin = origin;
    node.names = [...new Set([...node.names, ...names])];
    node.classes = [...new Set([...node.classes, ...own])];
    for (const one of names) if (!byName.has(one)) byName.set(one, node);
    return node;
  }

  const origins = files.map(
    ({ path }): Origin => ({ id: path.replace(/^.*[\\/]/, ''), authority: DEFAULT_AUTHORITY, private: false }),
  );
  // Those with an IRI come first, so that the others can join them.
  for (const [at, { ontology }] of files.entries()) {
    for (const entity of ontology.entities) if (entity.iri) nodeOf(entity, origins[at] as Origin);
  }
  const placed = files.map(({ ontology }, at) =>
    ontology.entities.map((entity) => nodeOf(entity, origins[at] as Origin)),
  );

  const values = new Map<Relation, GraphNode>();
  let position = 0;
  function link(subject: GraphNode, relation: Relation, object: GraphNode, origin: Origin): void {
    // Places are not neighbours, since one fact says nothing of the next.
    position += 2;
    const edge = { subject, relation, object, origin, position };
    subject.edges.push(edge);
    object.incoming.push(edge);
    if (!values.has(relation)) values.set(relation, object);
  }
  for (const [at, { ontology }] of files.entries()) {
    const [origin, own] = [origins[at] as Origin, placed[at] as GraphNode[]];
    for (const [from, name, to] of ontology.facts) {
      const [subject, relation] = [own[from] as GraphNode, relations.get(name) as Relation];
      const object =
        typeof to === 'number' ? (own[to] as GraphNode) : nodeOf({ names: [tidy(to)], classes: [] }, origin);
      link(subject, relation, object, origin);
      const back = relation.symmetric ? relation : relations.get(relation.inverse ?? '');
      if (back) link(object, back, subject, origin);
    }
  }

  const names = createNameIndex<GraphNode>();
  const all = new Set(nodes.values());
  const isName = (name: string) => name.length <= LONGEST_NAME && /\p{L}/u.test(name) && !isYesOrNo(name);
  for (const node of all) for (const name of node.names.filter(isName)) names.add(name, node);
  // A short form yields to whatever is called that in full.
  const shortened = [...all].flatMap((node) =>
    node.names.flatMap((name) => {
      const short = shortName(name);
      return short !== name && isName(short) && !names.get(short).length ? { short, node } : [];
    }),
  );
  for (const { short, node } of shortened) names.add(short, node);
  const openings = createNameIndex<GraphNode>();
  for (const node of all) {
    const [opening, rest] = (node.names[0] ?? '').split(/ (?:and|at|in|for) /);
    if (opening && rest && node.edges.length) openings.add(opening, node);
  }
  const classNames = createNameIndex<OntologyClass>();
  for (const one of classes.values()) for (const label of one.labels) classNames.add(label, one);

  return {
    names,
    /** By a name from earlier in the answer, which may have been cut short at an "and" or an "at". */
    startingWith: (name: string) =>
      [names.get(name), names.get(shortName(name)), openings.get(name)].find(({ length }) => length) ?? [],
    classNames,
    hierarchy: createHierarchy([...classes.values()]),
    relations: [...relations.values()],
    /** One value of the property, which shows what kind of value it takes. */
    sampleOf: (relation: Relation) => values.get(relation),
  };
}

/** Dumps write values as "United_States" and in quotation marks. */
function tidy(literal: string): string {
  const bare = literal.replace(/^"(.+)"$/, '$1').replace(/\s+/g, ' ');
  return /^\p{Lu}\S*$/u.test(bare) ? bare.replaceAll('_', ' ') : bare;
}

/** What two files say of one class or property. Labels that are only its name's words come last. */
function join<Item extends OntologyClass | Relation>(earlier: Item | undefined, later: Item): Item {
  if (!earlier) return later;
  const entries = Object.entries({ ...earlier, ...later }).map(([field, value]) => {
    const before = earlier[field as keyof Item];
    return [field, Array.isArray(before) ? [...new Set([...before, ...(value as unknown[])])] : before || value];
  });
  const joined: Item = Object.fromEntries(entries);
  const isPlain = (label: string) => Number(keyOf(label) === keyOf(plainRelation(later.name).labels[0] ?? ''));
  return { ...joined, labels: joined.labels.toSorted((a, b) => isPlain(a) - isPlain(b)) };
}
