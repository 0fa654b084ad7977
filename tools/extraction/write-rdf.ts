import { DataFactory, type Literal, type NamedNode, type Quad, Writer } from 'n3';
import type { Extraction, Term } from '../../domain/extraction.ts';
import { groupBy } from '../lists/group-by.ts';
import { datatypeOf, isValueClass } from '../ontology/build-ontology.ts';
import type { Guide } from './questions.ts';

const { namedNode, literal, quad } = DataFactory;
const PREFIXES = { rdfs: 'http://www.w3.org/2000/01/rdf-schema#', xsd: 'http://www.w3.org/2001/XMLSchema#' };
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const DATE_TYPES = ['gYear', 'gYearMonth', 'date'];

/** What the ontology gives no IRI gets one from its name. */
const mint = (kind: string, name: string) =>
  `urn:factmend:${kind}:${name.replace(/\s+/g, '_').replace(/[^\p{L}\p{N}_.-]/gu, (mark) => Buffer.from(mark).toString('hex').replace(/../g, '%$&'))}`;

function toQuads({ terms, relations }: Pick<Extraction, 'terms' | 'relations'>, guide: Guide): Quad[] {
  const nodeOf = ({ span, entry, value, unit, class: name }: Term): NamedNode | Literal => {
    const datatype = datatypeOf({ name });
    if (!datatype && !isValueClass(name)) {
      return namedNode(guide.dictionary.entryFor(span.text, name)?.iri ?? mint('term', entry ?? span.text));
    }
    if (!datatype || !value || unit) return literal(datatype && value ? `${value} ${unit}` : span.text);
    const type = datatype === 'date' ? DATE_TYPES[value.split('-').length - 1] : /e/.test(value) ? 'double' : 'decimal';
    return literal(value, namedNode(`${PREFIXES.xsd}${type}`));
  };
  const nodes = terms.map(nodeOf);
  const described = terms.flatMap(({ span, entry, class: name }, at) => {
    const node = nodes[at];
    if (node?.termType !== 'NamedNode') return [];
    const type = namedNode(guide.hierarchy.get(name)?.iri ?? mint('class', name));
    return [
      quad(node, namedNode(TYPE), type),
      quad(node, namedNode(`${PREFIXES.rdfs}label`), literal(entry ?? span.text)),
    ];
  });
  const linked = relations.flatMap(({ subject, predicate, terms: [from = 0, to = 0] }) => {
    const iri = guide.ontology.relations.find(({ name }) => name === predicate)?.iri ?? mint('relation', predicate);
    const [own, object] = [nodes[from], nodes[to]];
    // RDF has no literal subjects.
    return object
      ? quad(own?.termType === 'NamedNode' ? own : namedNode(mint('term', subject)), namedNode(iri), object)
      : [];
  });
  const distinct = new Map(
    [...described, ...linked].map((one) => [`${one.subject.id} ${one.predicate.id} ${one.object.id}`, one]),
  );
  return [...groupBy([...distinct.values()], ({ subject }) => subject.id).values()].flat();
}

export function writeTurtle(...given: Parameters<typeof toQuads>): Promise<string> {
  const writer = new Writer({ prefixes: PREFIXES });
  writer.addQuads(toQuads(...given));
  return new Promise((resolve, reject) =>
    writer.end((error, turtle) => (error ? reject(error) : resolve(turtle ?? ''))),
  );
}

export function writeJsonLd(...given: Parameters<typeof toQuads>): Record<string, unknown> {
  const toValue = ({ predicate, object }: Quad) => {
    if (object.termType !== 'Literal') return predicate.value === TYPE ? object.value : { '@id': object.value };
    const type = object.datatype.value;
    return type === `${PREFIXES.xsd}string` ? object.value : { '@value': object.value, '@type': type };
  };
  const keyOf = ({ predicate: { value } }: Quad) => (value === TYPE ? '@type' : value.replace(PREFIXES.rdfs, 'rdfs:'));
  const graph = Array.from(
    groupBy(toQuads(...given), ({ subject }) => subject.value),
    ([id, own]) => ({
      '@id': id,
      ...Object.fromEntries(Array.from(groupBy(own, keyOf), ([key, quads]) => [key, quads.map(toValue)])),
    }),
  );
  return { '@context': { rdfs: PREFIXES.rdfs }, '@graph': graph };
}
