import type { FactConflict } from '../../domain/graph.ts';
import { nameIn, sayMembership, sayTriple } from '../ontology/verbalise.ts';
import { overlaps } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { correctTo } from './compare-value.ts';
import { membership, toPassage } from './fact-passages.ts';
import { findReadings, type Reading } from './find-readings.ts';
import type { GraphIndex, GraphNode } from './index-graph.ts';
import type { GraphMention, Statement } from './read-statement.ts';

/** The probability that the statement says this. */
export type Says = (hypothesis: string) => Promise<number>;

type Heard = Reading & { entailment: number; merit: number };

const MOST = { values: 16, ruledOut: 3, rivals: 3 };
/** The least entailment and merit of a triple that is held against a statement, and the least entailment of a class. */
const SURE = { entailment: 0.6, merit: 4.5, membership: 0.9 };
/** Beyond this logit, the NLI model is no surer of one wording than of another. */
const SATURATED = 3;
const TRUE_VALUE_SAID = 0.8;

const isRuledOut = ({ standing }: Reading) => standing === 'other-value' || standing === 'wrong-class';

/** What the statement says that the graph rules out. The graph proposes the triples, and the NLI model picks among them. */
export async function findConflicts(read: Statement, index: GraphIndex, says: Says): Promise<FactConflict[]> {
  if (!read.subjects.length) return [];
  const readings = read.mentions
    .slice(0, MOST.values)
    .map((value) => findRuledOut(read, findReadings(read, value, index), says));
  const kept: Heard[] = [];
  for (const one of (await Promise.all(readings)).flat().sort((a, b) => b.merit - a.merit)) {
    // A wrong name makes all that is said of it look wrong.
    const isEcho = ({ subject, relation, value }: Heard) =>
      value === one.subject || subject === one.value || (subject === one.subject && relation === one.relation);
    if (!kept.some(isEcho)) kept.push(one);
  }
  const ofValues = kept.flatMap((one) => toConflict(read, one, index));
  const ofClasses = await Promise.all(read.subjects.map((subject) => findWrongClass(read, subject, index, says)));
  const all = [...ofValues, ...ofClasses.flat()];
  return all
    .filter((one, at) => all.findIndex((other) => overlaps(other, one)) === at)
    .sort((a, b) => a.start - b.start);
}

/** The reading of one value that the graph rules out, if no other reading of it is likelier. */
async function findRuledOut({ language }: Statement, readings: Reading[], says: Says): Promise<Heard[]> {
  const sayOf = ({ subject, relation }: Reading, value: string) =>
    says(sayTriple(subject.text, relation, value, language));
  const best = async (some: Reading[]) => {
    const heard = some.map(async (reading): Promise<Heard> => {
      const entailment = await sayOf(reading, reading.value.text);
      const logit = Math.log((entailment + 1e-4) / (1 - entailment + 1e-4));
      return { ...reading, entailment, merit: reading.prior + Math.min(SATURATED, logit) + logit / 10 };
    });
    return (await Promise.all(heard)).sort((a, b) => b.merit - a.merit)[0];
  };
  const others = readings.filter((reading) => !isRuledOut(reading));
  const known = await best(
    readings.some(isRuledOut) ? others.filter(({ standing }) => standing === 'known').slice(0, MOST.rivals) : [],
  );
  const couldWin = (merit: number) => (reading: Reading) => reading.prior + SATURATED + 1 > merit;
  const accused = await best(
    readings
      .filter(isRuledOut)
      .filter(couldWin(Math.max(SURE.merit, known?.merit ?? 0)))
      .slice(0, MOST.ruledOut),
  );
  if (!accused || accused.entailment < SURE.entailment || accused.merit < Math.max(SURE.merit, known?.merit ?? 0))
    return [];
  const rival = await best(
    others
      .filter(({ standing }) => standing === 'open')
      .filter(couldWin(accused.merit))
      .slice(0, MOST.rivals),
  );
  if (rival && rival.merit > accused.merit) return [];

  // "An American firm" and "based in Holland" give the graph's value in words that it does not know.
  const [edge] = accused.edges;
  const isParaphrase =
    edge && !accused.value.quantity && (await sayOf(accused, nameIn(edge.object.names, language))) >= TRUE_VALUE_SAID;
  return isParaphrase ? [] : [accused];
}

function toConflict(read: Statement, heard: Heard, { hierarchy }: GraphIndex): FactConflict | [] {
  const { relation, value, edges, standing, entailment: confidence } = heard;
  const [edge] = edges;
  const label = nameIn(relation.labels, read.language);
  const isOnly = edge && relation.functional && edges.every(({ object }) => object === edge.object);
  const about = {
    start: value.start,
    end: value.end,
    confidence,
    correction: isOnly ? correctTo(read, value, edge) : undefined,
  };
  if (standing === 'other-value' && edge) {
    return {
      ...about,
      passage: toPassage(read, edge),
      note: `The graph has another value for "${label}", which takes only one.`,
    };
  }
  const node = value.nodes[0] as GraphNode;
  const own = hierarchy.get(node.classes.find((name) => hierarchy.areDisjoint(name, relation.range[0] ?? '')) ?? '');
  const note = `"${label}" takes a member of ${relation.range.join(' or ')}, which no member of ${own?.name} can be.`;
  return own ? { ...about, passage: membership(read, value, node, own, false), note } : [];
}

async function findWrongClass(
  read: Statement,
  subject: GraphMention,
  index: GraphIndex,
  says: Says,
): Promise<FactConflict[]> {
  const { statement, language, mentions } = read;
  const { hierarchy, classNames } = index;
  const named = classNames.find(statement);
  for (const { start, end, values } of named) {
    const isPart = (other: { start: number; end: number }) =>
      overlaps(other, { start, end }) && other.end - other.start > end - start;
    const [claimed] = values;
    const clashOf = ({ classes }: GraphNode) =>
      classes.find((name) => values.every((one) => hierarchy.areDisjoint(name, one.name)));
    const [node] = subject.nodes;
    const own = node && subject.nodes.every(clashOf) ? hierarchy.get(clashOf(node) ?? '') : undefined;
    if (!claimed || !node || !own || [...mentions, ...named].some(isPart)) continue;
    // In "Acme is a laptop maker", the class only describes the noun after it.
    if (
      !/^(?:$|[.,;:!)]| (?:that|which|who|with|from|by|for|in|of|and|but|at|on|\p{Ll}+(?:ed|ing)|made|built|sold|\p{Lu}|\p{sc=Cyrillic}))/u.test(
        statement.slice(end),
      )
    )
      continue;
    const confidence = await says(
      sayMembership(subject.text, { ...claimed, labels: [statement.slice(start, end)] }, language),
    );
    if (confidence < SURE.membership) continue;
    const isPlain =
      language === 'en' &&
      subject.nodes.length === 1 &&
      claimed.labels.some((label) => label.toLowerCase() === statement.slice(start, end));
    const correction = isPlain
      ? withArticle(statement, { start, end, replacement: nameIn(own.labels, language) }, language)
      : undefined;
    const note = `In the graph, ${own.name} and ${claimed.name} are disjoint.`;
    return [{ start, end, confidence, correction, note, passage: membership(read, subject, node, own, false) }];
  }
  return [];
}
