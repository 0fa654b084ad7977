import { DataFactory, Parser, type Quad, type Term } from 'n3';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Entity, Named, Ontology } from '../../domain/ontology.ts';
import { groupBy } from '../lists/group-by.ts';
import { createMeter, labelsOf, plainRelation, startOntology } from './build-ontology.ts';

/** What these say describes the ontology, and is no fact. */
const VOCABULARY = /^http:\/\/www\.w3\.org\/(?:1999\/02\/22-rdf|2000\/01\/rdf-schema|2002\/07\/owl|2004\/02\/skos)/;
const XSD = 'http://www.w3.org/2001/XMLSchema#';
const LABELS = ['prefLabel', 'label', 'name', 'altLabel', 'alternateName', 'hiddenLabel'];
const DESCRIPTIONS = ['definition', 'comment', 'description'];
/** As Wikidata's Q42 and OBO's GO_0008150. */
const OPAQUE = /^\p{Lu}{0,8}_?\d+$/u;

/** Reads OWL, RDFS and SKOS, and the facts beside them. Nothing that the text imports or links to is fetched. */
export function readTurtle(text: string): Ontology {
  const graph = indexQuads(parse(text));
  const { nodes, objects, literals, isA, members } = graph;
  const built = startOntology();

  const given = (node: Term) => LABELS.flatMap((label) => literals(node, label));
  const nameOf = (node: Term) => (OPAQUE.test(localName(node)) && given(node)[0]) || localName(node);
  const describe = (node: Term): Named => ({
    name: nameOf(node),
    iri: node.value,
    labels: labelsOf(nameOf(node), given(node)),
    description: DESCRIPTIONS.flatMap((predicate) => literals(node, predicate))[0],
  });
  const classNodes = new Map<string, Term>();
  const used = new Map<string, Term>();
  /** The classes that some nodes name, unions spelled out. Other class expressions are passed over. */
  const classesOf = (terms: Term[]): string[] =>
    terms
      .flatMap((term) => (term.termType === 'BlankNode' ? objects(term, 'unionOf').flatMap(members) : term))
      .flatMap((term) => {
        if (term.termType !== 'NamedNode') return [];
        const value = valueClassOf(term);
        if (value || VOCABULARY.test(term.value)) return value ?? [];
        classNodes.set(term.id, term);
        return nameOf(term);
      });

  const broader = invertibleLinks(graph, 'broader', 'narrower');
  const narrowed = new Set([...broader.values()].flatMap((wider) => wider.map(({ id }) => id)));
  const isConcept = (node: Term) => isA(node, /^Concept$/) || broader.has(node.id) || narrowed.has(node.id);
  const isProperty = (node: Term) =>
    isA(node, /(?<!Annotation)Property$/) || objects(node, 'domain', 'range', 'domainIncludes').length > 0;
  const isClass = (node: Term) => isA(node, /^Class$/) || objects(node, 'subClassOf', 'disjointWith').length > 0;
  const named = nodes.filter(({ termType }) => termType === 'NamedNode');

  const same = invertibleLinks(graph, 'sameAs', 'sameAs');
  const places = new Map<string, number>();
  const placeOf = (node: Term): number => {
    const known = places.get(node.id);
    if (known !== undefined) return known;
    const all = [node, ...(same.get(node.id) ?? [])].sort((a, b) => (a.id < b.id ? -1 : 1));
    const place = built.place((all[0] as Term).id, () => {
      const names = [...new Set(all.flatMap(given))];
      return { iri: all[0]?.value, names: names.length ? names : [localName(node).replaceAll('_', ' ')], classes: [] };
    });
    places.set(node.id, place);
    return place;
  };

  for (const node of named) {
    if (isProperty(node)) {
      built.relations.push({
        ...describe(node),
        domain: classesOf(objects(node, 'domain', 'domainIncludes')),
        range: classesOf(objects(node, 'range', 'rangeIncludes')),
        functional: isA(node, /^FunctionalProperty$/),
        symmetric: isA(node, /^SymmetricProperty$/),
        inverse: objects(node, 'inverseOf').map(nameOf)[0],
        template: literals(node, 'template').find((one) => one.includes('{subject}') && one.includes('{object}')),
        questions: literals(node, 'competencyQuestion'),
        examples: literals(node, 'example').map((example) => ({ text: example, holds: true })),
      });
    } else if (isClass(node)) classesOf([node]);
    else if (!isA(node, /^(?:Ontology|ConceptScheme|AnnotationProperty|Datatype)$/)) readIndividual(node);
  }

  /** A SKOS concept is a term of the concept above it, and a class when it has any below it. */
  function readIndividual(node: Term): void {
    const entity = built.entities[placeOf(node)] as Entity;
    entity.classes = entity.classes.concat(classesOf([...objects(node, 'type'), ...(broader.get(node.id) ?? [])]));
    if (narrowed.has(node.id) && !entity.classes.length) entity.classes.push(...classesOf([node]));
    if (isConcept(node) && !entity.classes.length) entity.classes.push('Concept');
    for (const { predicate, object } of graph.about(node)) {
      const isName = object.termType === 'Literal' && LABELS.includes(localName(predicate));
      if (isName || VOCABULARY.test(predicate.value) || object.termType === 'BlankNode') continue;
      if (graph.isA(predicate, /^AnnotationProperty$/) || !object.value.trim()) continue;
      used.set(nameOf(predicate), predicate);
      const value = object.termType === 'Literal' ? object.value.trim() : placeOf(object);
      built.facts.push([placeOf(node), nameOf(predicate), value]);
    }
  }

  for (const { name } of built.relations) used.delete(name);
  for (const [name, node] of used) built.relations.push({ ...plainRelation(name), ...describe(node) });

  const disjointSets = nodes
    .filter((node) => isA(node, /^AllDisjointClasses$/))
    .map((node) => classesOf(objects(node, 'members').flatMap(members)));
  const names = new Set<string>();
  // A Map also visits what is added while it is being walked.
  for (const node of classNodes.values()) {
    const about = describe(node);
    if (names.has(about.name)) continue;
    names.add(about.name);
    const others = disjointSets.flatMap((set) => (set.includes(about.name) ? set : []));
    built.classes.push({
      ...about,
      parents: classesOf([...objects(node, 'subClassOf'), ...(broader.get(node.id) ?? [])]),
      disjoint: [...classesOf(objects(node, 'disjointWith')), ...others.filter((name) => name !== about.name)],
    });
    for (const term of literals(node, 'example'))
      built.place(`"${term}`, () => ({ names: [term], classes: [about.name] }));
  }
  return built.finish();
}

function parse(text: string): Quad[] {
  const spend = createMeter();
  const factory = { ...DataFactory, namedNode: <Iri extends string>(iri: Iri) => DataFactory.namedNode(spend(iri)) };
  try {
    return new Parser({ baseIRI: 'urn:factmend:/', factory }).parse(text);
  } catch (error) {
    if (error instanceof FactmendError) throw error;
    const fix = 'Give Turtle, N-Triples or the JSON form.';
    throw new FactmendError('invalid-input', `Invalid ontology: not Turtle (${messageOf(error).slice(0, 200)}) ${fix}`);
  }
}

function localName({ value }: Pick<Term, 'value'>): string {
  const name = /[^/#]+(?=[/#]?$)/.exec(value.slice(-300))?.[0].replace(/^urn:.*:/, '') || value;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function valueClassOf(term: Term): string | undefined {
  const name = localName(term);
  if (!term.value.startsWith(XSD)) return /^(?:Literal|langString|string|Text)$/.test(name) ? 'string' : undefined;
  if (/^(?:date|gYear)/.test(name)) return 'date';
  return /^(?:decimal|double|float)$|int|long|short/i.test(name) ? 'number' : 'string';
}

/** Predicates are told by their local names, so that schema.org's and Dublin Core's do as well as the W3C's. */
function indexQuads(quads: Quad[]) {
  const bySubject = groupBy(quads, ({ subject }) => subject.id);
  const predicates = new Map<string, string>();
  for (const { predicate } of quads)
    if (!predicates.has(predicate.id)) predicates.set(predicate.id, localName(predicate));
  const about = (node: Term) => bySubject.get(node.id) ?? [];
  const objects = (node: Term, ...names: string[]): Term[] =>
    about(node).flatMap(({ predicate, object }) => {
      const name = predicates.get(predicate.id) ?? '';
      // A product may have a "type" or a "range" of its own.
      const isOwn = /^(?:type|domain|range|members)$/.test(name) && !VOCABULARY.test(predicate.value);
      return names.includes(name) && !isOwn ? object : [];
    });
  const isForeign = (term: Term) => Number(term.termType === 'Literal' && !/^(?:en|$)/.test(term.language));
  return {
    nodes: Array.from(bySubject.values(), ([first]) => (first as Quad).subject as Term),
    about,
    objects,
    /** English and untagged ones first. */
    literals: (node: Term, name: string) =>
      objects(node, name)
        .sort((a, b) => isForeign(a) - isForeign(b))
        .flatMap((term) => (term.termType === 'Literal' && term.value.trim()) || []),
    isA: (node: Term, type: RegExp) =>
      objects(node, 'type').some((term) => VOCABULARY.test(term.value) && type.test(localName(term))),
    members(list: Term): Term[] {
      const cells = new Map([[list.id, list]]);
      for (const cell of cells.values()) for (const rest of objects(cell, 'rest')) cells.set(rest.id, rest);
      return [...cells.values()].flatMap((cell) => objects(cell, 'first'));
    },
  };
}

/** For each node, those that it links to by `forwards`, or that link to it by `backwards`. */
function invertibleLinks({ nodes, objects }: ReturnType<typeof indexQuads>, forwards: string, backwards: string) {
  const links = nodes.flatMap((node) => [
    ...objects(node, forwards).map((other) => [node, other] as const),
    ...objects(node, backwards).map((other) => [other, node] as const),
  ]);
  const grouped = groupBy(links, ([from]) => from.id);
  return new Map(Array.from(grouped, ([id, own]) => [id, [...new Map(own.map(([, to]) => [to.id, to])).values()]]));
}
