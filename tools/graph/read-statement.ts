import type { EvidenceQuery } from '../../domain/evidence.ts';
import type { Range } from '../../domain/text.ts';
import { coreOf } from '../extraction/patterns.ts';
import { keyOf } from '../ontology/names.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';
import type { GraphIndex, GraphNode } from './index-graph.ts';

/** A name or a value in a statement. Several nodes are namesakes; none means that the graph does not know it. */
export interface GraphMention extends Range {
  text: string;
  nodes: GraphNode[];
  quantity?: Quantity;
}

export interface Statement extends EvidenceQuery {
  /** Disjoint, in reading order. */
  mentions: GraphMention[];
  /** What the graph says anything of. One that the statement only points back to has the range 0 to 0. */
  subjects: GraphMention[];
}

const POINTS_BACK =
  /(?<!\p{L})(?:its?|they|their|he|his|she|her|(?:the|this) (?:company|firm|product|device|model)|он[аои]?|его|е[её]|их)(?!\p{L})/iu;
const MOST_SUBJECTS = 6;

export function readStatement(query: EvidenceQuery, index: GraphIndex): Statement {
  const { statement, language, topics } = query;
  const names = findNames(statement, language);
  const quantities = findQuantities(statement, language);
  const known = findKnown(statement, language, index, { names, quantities });
  const mentions = [...known];
  const add = (range: Range, rest: Partial<GraphMention> = {}) => {
    if (mentions.some((other) => overlaps(other, range))) return;
    mentions.push({ start: range.start, end: range.end, text: sliceOf(statement, range), nodes: [], ...rest });
  };
  const isInName = (range: Range) => names.some(({ start, end }) => start <= range.start && range.end <= end);
  for (const quantity of quantities) if (!isInName(coreOf(quantity))) add(coreOf(quantity), { quantity });
  for (const name of names) add(name);
  mentions.sort((a, b) => a.start - b.start);

  const isSubject = ({ text, nodes }: GraphMention) =>
    nodes.some(({ edges, classes, names: own }) => (edges.length || classes.length) && !isCommonWord(text, own));
  const subjects = mentions.filter(isSubject);
  const [topic = ''] = topics;
  const nodes = index.startingWith(topic);
  const pointer = POINTS_BACK.exec(statement) ?? describes(statement, nodes, index);
  // After a name of its own, a pronoun is likelier to mean that.
  const isPointedAt = pointer && !mentions.some(({ start, quantity }) => start < pointer.index && !quantity);
  if (isPointedAt && nodes.length && !subjects.some((one) => one.nodes.includes(nodes[0] as GraphNode))) {
    subjects.unshift({ start: 0, end: 0, text: topic, nodes });
  }
  const distinct = subjects.filter((one, at) => subjects.findIndex(({ nodes: own }) => own[0] === one.nodes[0]) === at);
  return { ...query, mentions, subjects: distinct.slice(0, MOST_SUBJECTS) };
}

/** "The university has…" and "The motto is…" go on about the thing at hand; "The delivery takes…" may not. */
function describes(statement: string, nodes: GraphNode[], { hierarchy }: GraphIndex): RegExpExecArray | null {
  const phrase = /\b[Tt]he (\p{L}+)/u.exec(statement);
  const words = nodes.flatMap(({ names, classes, edges }) => [
    ...names,
    ...classes.flatMap((name) => hierarchy.get(name)?.labels ?? []),
    ...new Set(edges.flatMap(({ relation }) => relation.labels)),
  ]);
  const [noun = ''] = findTerms(phrase?.[1] ?? '', 'en');
  return findTerms(words.join(' '), 'en').has(noun) ? phrase : null;
}

/** "apple" is not Apple. */
function isCommonWord(text: string, names: string[]): boolean {
  return /^\p{Ll}+$/u.test(text) && !names.some((name) => /^\p{Ll}/u.test(name));
}

/** The graph's names in a text, the longest first, less those that are only a part of another name. */
export function findKnown(
  text: string,
  language: string,
  index: GraphIndex,
  { names, quantities }: { names: Range[]; quantities: Quantity[] },
): GraphMention[] {
  const found: GraphMention[] = [];
  for (const { values: nodes, ...words } of index.names.find(text)) {
    const range = withMarks(text, words, nodes);
    const own = sliceOf(text, range);
    const isSlight = own.length < 3 || !findTerms(own, language).size;
    if (isSlight && !nodes.some((node) => node.names.includes(own))) continue;
    const isValue = /\d/.test(own) && quantities.some(({ start, end }) => start <= range.start && words.end <= end);
    if (!isValue && !found.some((other) => overlaps(other, range))) found.push({ ...range, text: own, nodes });
  }
  const isFree = (at: number) => !found.some(({ start, end }) => start <= at && at < end);
  return found.filter(({ start, end }) => {
    const whole = names.find((name) => overlaps(name, { start, end }));
    const after =
      /^[ -](?!(?:Inc|Ltd|LLC|Corp|Co|GmbH|AG)\b)[\p{Lu}\d]/u.test(text.slice(end, end + 6)) && isFree(end + 1);
    // In "Economist Ada Reis", the first word has its capital from the sentence.
    const isTitled = /^\p{L}+ $/u.test(text.slice(0, start)) && text.slice(start, end).includes(' ');
    const before =
      !isTitled &&
      /(?<!\p{L})(?!The )\p{Lu}\p{L}*[ -]$/u.test(text.slice(Math.max(0, start - 30), start)) &&
      isFree(start - 2);
    // "Halo Pro Max" and "Halo 3" are other things than "Halo Pro" and "Halo".
    const isNumbered =
      after && /^\p{Lu}/u.test(text.charAt(start)) && /^[ -]\d{1,3}(?![\d,.]\d|\d)/.test(text.slice(end, end + 7));
    return !isNumbered && !(whole && ((after && whole.end > end) || (before && whole.start < start)));
  });
}

/** Takes in the stop of "U.S." and the bracket of "Mercury (planet)". */
function withMarks(text: string, { start, end }: Range, nodes: GraphNode[]): Range {
  const longer = text.slice(start, end + 1);
  const isOwn = nodes.some(({ names }) =>
    names.some((name) => name.endsWith(text.charAt(end)) && keyOf(name) === keyOf(longer)),
  );
  const endsSentence = text.charAt(end) === '.' && !text.slice(end + 1).trim();
  return { start, end: /^[.)!]$/.test(text.charAt(end)) && isOwn && !endsSentence ? end + 1 : end };
}
