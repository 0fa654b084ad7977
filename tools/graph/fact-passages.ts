import type { FactPassage } from '../../domain/graph.ts';
import type { OntologyClass } from '../../domain/ontology.ts';
import { labelShare } from '../ontology/label-share.ts';
import { keyOf } from '../ontology/names.ts';
import { nameIn, sayMembership, sayTriple } from '../ontology/verbalise.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { findTerms } from '../text/words.ts';
import { compareValue } from './compare-value.ts';
import { type Edge, type GraphIndex, type GraphNode, isYesOrNo } from './index-graph.ts';
import type { GraphMention, Statement } from './read-statement.ts';

const MOST = { ofSubject: 12, incoming: 3 };

/** The facts that bear on a statement, those that it seems to state first. */
export function findFacts(read: Statement, index: GraphIndex): FactPassage[] {
  const { statement, language, mentions, subjects } = read;
  const terms = findTerms(statement, language);
  const named = index.classNames.find(statement).flatMap(({ values }) => values);
  const stated = subjects.flatMap((subject, at) =>
    subject.nodes.flatMap((node) => {
      const above = named.filter(({ name }) => node.classes.some((own) => index.hierarchy.isWithin(own, [name])));
      const classes = new Set([...above, ...node.classes.flatMap((name) => index.hierarchy.get(name) ?? [])]);
      const edges = node.edges
        .map((edge) => ({
          edge,
          worth: 2 * Number(!!statedIn(read, edge)) + labelShare(edge.relation, terms, language),
        }))
        .sort((a, b) => b.worth - a.worth)
        .slice(0, MOST.ofSubject);
      // Facts on two things that the graph does not link hold all the words of "X is sold by Y", and pass for support.
      const isLinked = node.incoming.some((edge) => subjects.some(({ nodes }) => nodes.includes(edge.subject)));
      if (at > 0 && !isLinked && !above.length && !edges[0]?.worth) return [];
      return [
        ...edges.map(({ edge }) => toPassage(read, edge)),
        ...Array.from(classes, (one) => membership(read, subject, node, one, above.includes(one))),
      ];
    }),
  );
  const own = new Set(subjects.flatMap(({ nodes }) => nodes));
  const isToldOf = ({ nodes }: GraphMention) =>
    nodes.some(({ incoming }) => incoming.some(({ subject }) => own.has(subject)));
  const further = mentions.flatMap((one) =>
    isToldOf(one) ? [] : one.nodes.flatMap(({ incoming }) => incoming.slice(0, MOST.incoming)),
  );
  return [...stated, ...(stated.length ? [] : further.map((edge) => toPassage(read, edge)))];
}

function statedIn({ mentions, language }: Statement, edge: Edge): GraphMention | undefined {
  return mentions.find((mention) =>
    mention.quantity ? compareValue(mention, edge, language) === 'same' : mention.nodes.includes(edge.object),
  );
}

/** The judge reads the statement's own names and forms of a value; the quote keeps the graph's. */
export function toPassage(read: Statement, edge: Edge): FactPassage {
  const { statement, language, mentions, subjects } = read;
  const { subject, relation, object, origin, position } = edge;
  const [from, to] = [[...subjects, ...mentions].find(({ nodes }) => nodes.includes(subject)), statedIn(read, edge)];
  const [subjectName, objectName] = [nameIn(subject.names, language), nameIn(object.names, language)];
  const { quantity } = to ?? {};
  const said = quantity?.kind === 'measure' ? statement.slice(quantity.start, quantity.end) : to?.text;
  // A date may say less than the fact, and "over 100" says less than 140.
  const value = said && !quantity?.bound && !quantity?.range ? said : objectName;
  const isFlag = isYesOrNo(objectName);
  const flag = `${from?.text ?? subjectName}, ${nameIn(relation.labels, language)}: ${/^(?:true|yes|да)$/i.test(value) ? 'yes' : 'no'}.`;
  const text = isFlag ? flag : sayTriple(from?.text ?? subjectName, relation, value, language);
  const cue = labelShare(relation, findTerms(statement, language), language);
  // A label such as "makes" is all stop words.
  const isNamed = cue > 0 || relation.labels.some((label) => keyOf(statement).includes(keyOf(label)));
  const clause =
    statement
      .slice(0, to?.start)
      .split(/[,;]| but /)
      .at(-1) ?? '';
  return {
    ...{ origin, position, heading: '', text, language: languageOf(text, language) },
    quote: `${subjectName} | ${relation.name} | ${objectName}`,
    mayBeDenied: !!from && (isFlag ? cue === 1 : !!to && isNamed && hasNegation(clause)),
  };
}

export function membership(
  read: Statement,
  subject: GraphMention,
  node: GraphNode,
  one: OntologyClass,
  isNamed: boolean,
): FactPassage {
  const written = one.labels.find((label) => read.statement.toLowerCase().includes(label.toLowerCase()));
  const text = sayMembership(subject.text, written ? { ...one, labels: [written] } : one, read.language);
  return {
    ...{ origin: node.origin, position: 0, heading: '', text, language: languageOf(text, read.language) },
    quote: `${nameIn(node.names, read.language)} | a | ${one.name}`,
    mayBeDenied: isNamed && hasNegation(read.statement),
  };
}

const languageOf = (text: string, language: string) =>
  language === 'en' && /\p{sc=Cyrillic}/u.test(text) ? 'ru' : language;
