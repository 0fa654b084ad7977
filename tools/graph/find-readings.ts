import type { Relation } from '../../domain/ontology.ts';
import { groupBy } from '../lists/group-by.ts';
import { datatypeOf } from '../ontology/build-ontology.ts';
import { labelShare } from '../ontology/label-share.ts';
import { findTerms } from '../text/words.ts';
import { compareValue, holdsDate } from './compare-value.ts';
import type { Edge, GraphIndex, GraphNode } from './index-graph.ts';
import { isQualified } from './is-qualified.ts';
import type { GraphMention, Statement } from './read-statement.ts';

/** A triple that a statement may be making of one of its names or values. */
export interface Reading {
  subject: GraphMention;
  relation: Relation;
  value: GraphMention;
  /** What the graph has for this subject and property. */
  edges: Edge[];
  /** `open` is neither in the graph nor ruled out by it. */
  standing: 'known' | 'open' | 'other-value' | 'wrong-class';
  /** How likely it is before the NLI model is asked, in logits. */
  prior: number;
}

const PRIOR = { labelNear: 3, labelAnywhere: 1, usedSo: 2, usedOtherwise: -2, known: 3, ruledOut: 2, perName: -0.3 };
/** Of one subject and property. More are a list, such as a maker's products, and are not compared one by one. */
const MOST_VALUES = 50;
const REACH = { before: 40, after: 30 };

/** Every way in which `value` may be the object of a triple, the likeliest first. */
export function findReadings(read: Statement, value: GraphMention, index: GraphIndex): Reading[] {
  const { statement, language, mentions, subjects } = read;
  const place = mentions.indexOf(value);
  const before = statement.slice(Math.max(mentions[place - 1]?.end ?? 0, value.start - REACH.before), value.start);
  const after = statement.slice(
    value.end,
    Math.min(mentions[place + 1]?.start ?? statement.length, value.end + REACH.after),
  );
  const near = cueTerms(`${before} ${after.split(/[,;.]| and /)[0]}`, language);
  const anywhere = cueTerms(statement, language);
  const uses = new Set(value.nodes.flatMap(({ incoming }) => incoming.map(({ relation }) => relation)));
  const classes = value.nodes.flatMap((node) => node.classes);

  const readings = subjects.flatMap((subject) => {
    if (subject.nodes.some((node) => value.nodes.includes(node))) return [];
    const facts = groupBy(
      subject.nodes.flatMap(({ edges }) => edges),
      ({ relation }) => relation,
    );
    const passed = mentions.filter(
      ({ start }) => start > Math.min(subject.start, value.start) && start < Math.max(subject.start, value.start),
    );
    return index.relations.flatMap((relation): Reading | [] => {
      const edges = facts.get(relation) ?? [];
      const cue = labelShare(relation, near, language);
      const standing = standingOf(read, { subject, relation, value, edges }, cue, index);
      if (!standing) return [];
      const isUsedSo =
        uses.has(relation) ||
        (relation.range.length > 0 && classes.some((one) => index.hierarchy.isWithin(one, relation.range)));
      const prior =
        PRIOR.labelNear * cue +
        PRIOR.labelAnywhere * labelShare(relation, anywhere, language) +
        (isUsedSo ? PRIOR.usedSo : value.nodes.length && standing !== 'wrong-class' ? PRIOR.usedOtherwise : 0) +
        (standing === 'known' ? PRIOR.known : standing === 'open' ? 0 : PRIOR.ruledOut) +
        PRIOR.perName * passed.length;
      return { subject, relation, value, edges, standing, prior };
    });
  });
  return readings.sort((a, b) => b.prior - a.prior);
}

/** "Founded" is a cue for "founder". */
function cueTerms(text: string, language: string): Set<string> {
  return new Set([...findTerms(text, language)].flatMap((term) => [term, `${term}er`, `${term}or`]));
}

/** Undefined when the value cannot be one of this property. */
function standingOf(
  read: Statement,
  { subject, relation, value, edges }: Omit<Reading, 'standing' | 'prior'>,
  cue: number,
  index: GraphIndex,
): Reading['standing'] | undefined {
  const { language, mentions } = read;
  if (edges.some(({ object }) => value.nodes.includes(object))) return 'known';
  if (edges.length > MOST_VALUES) return canTake(relation, value, language, index) ? 'open' : undefined;
  const agreements = edges.map((edge) => compareValue(value, edge, language));
  if (agreements.includes('same') || agreements.includes('akin')) return 'known';
  if (edges.some(({ object }) => value.nodes.some((node) => areLinked(node, object)))) return 'known';

  const isOutside = ({ classes }: GraphNode) =>
    relation.range.length > 0 &&
    relation.range.every((range) => classes.some((own) => index.hierarchy.areDisjoint(own, range)));
  if (cue === 1 && value.nodes.length && value.nodes.every(isOutside)) return 'wrong-class';
  // To be located in a town is to have that town, whatever the property for it is called.
  if (!edges.length && /^locat/i.test(relation.name)) return undefined;
  if (!edges.length) return canTake(relation, value, language, index) ? 'open' : undefined;
  if (!agreements.includes('other')) return undefined;

  // A namesake of which the graph says nothing here may be the one that is meant.
  const isTold = subject.nodes.every((node) => !node.edges.length || edges.some((edge) => edge.subject === node));
  const isSaid = mentions.some((other) => edges.some((edge) => compareValue(other, edge, language) === 'same'));
  const isRuledOut =
    relation.functional && isTold && !agreements.includes('apart') && (!isSaid || (!!value.quantity && cue === 1));
  // Four digits that read as a year are a count only beside the property's own words.
  const isYear = value.quantity?.kind === 'date' && !edges.every((edge) => holdsDate(edge));
  if (isYear && (!cue || /\b(?:in|since|by) $/i.test(read.statement.slice(0, value.start)))) return undefined;
  return isRuledOut && !isQualified(read, { subject, relation, value }) ? 'other-value' : 'open';
}

function canTake(relation: Relation, value: GraphMention, language: string, index: GraphIndex): boolean {
  const object = index.sampleOf(relation);
  if (object) return compareValue(value, { object, relation }, language) !== 'apart';
  return relation.range.some((name) => datatypeOf({ name })) === !!value.quantity;
}

/** Within two steps, as a town and its country are. Either may then be a true answer. */
function areLinked(a: GraphNode, b: GraphNode): boolean {
  const leadsTo = (from: GraphNode, to: GraphNode) =>
    from.edges.some(({ object }) => object === to || object.edges.some((edge) => edge.object === to));
  return leadsTo(a, b) || leadsTo(b, a);
}
