import type { Encoding, Pair } from '../../domain/encoder.ts';
import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import type { FactConflict, GraphEvidence } from '../../domain/graph.ts';
import { keyOf } from '../ontology/names.ts';
import { applyEdits } from '../text/edits.ts';
import { findNames } from '../text/find-names.ts';
import { findFacts } from './fact-passages.ts';
import { findConflicts } from './find-conflicts.ts';
import type { GraphIndex } from './index-graph.ts';
import { findKnown, readStatement, type Statement } from './read-statement.ts';

export type Infer = (pair: Pair, language: string) => Promise<Pick<Encoding, 'entailment'>>;

const MOST_WORDINGS = 2;

/** The graph as evidence for one request. */
export function createGraphEvidence(index: GraphIndex, infer: Infer): GraphEvidence {
  const found = new Map<string, Promise<FactConflict[]>>();
  const respelt = new WeakMap<Passage, Map<string, Passage>>();

  function conflicts(query: EvidenceQuery): Promise<FactConflict[]> {
    const read = readStatement(query, index);
    const topic = read.subjects.find(({ end }) => end === 0);
    const premise = topic ? `${topic.text}: ${query.statement}` : query.statement;
    const says = async (hypothesis: string) => {
      const language = /\p{sc=Cyrillic}/u.test(hypothesis) ? 'ru' : query.language;
      return (await infer({ premise, hypothesis }, language)).entailment;
    };
    const own = found.get(premise) ?? findConflicts(read, index, says);
    found.set(premise, own);
    return own;
  }

  function respell(passage: Passage, { mentions }: Statement): Passage {
    const { text, language } = passage;
    const known = findKnown(text, language, index, { names: findNames(text, language), quantities: [] });
    const edits = known.flatMap(({ start, end, text: name, nodes }) => {
      const twin = mentions.find(
        (mention) => nodes.length === 1 && mention.nodes.length === 1 && mention.nodes[0] === nodes[0],
      );
      return twin && keyOf(twin.text) !== keyOf(name) ? { start, end, replacement: twin.text } : [];
    });
    if (!edits.length) return passage;
    const changed = applyEdits(
      text,
      edits.sort((a, b) => a.start - b.start),
    );
    const wordings = respelt.get(passage) ?? new Map<string, Passage>();
    respelt.set(passage, wordings.set(changed, wordings.get(changed) ?? { ...passage, text: changed }));
    return wordings.get(changed) as Passage;
  }

  return {
    search: async (query) => findFacts(readStatement(query, index), index),
    conflicts,
    withSynonyms: (source, local) => ({
      async search(query, signal) {
        const read = readStatement(query, index);
        if (!read.mentions.some(({ nodes }) => nodes.some(({ names }) => names.length > 1)))
          return source.search(query, signal);
        const statements = [query.statement, ...(local ? otherWordings(read) : [])];
        const passages = (
          await Promise.all(statements.map((statement) => source.search({ ...query, statement }, signal)))
        ).flat();
        const seen = new Set<string>();
        const isNew = (key: string) => !seen.has(key) && seen.add(key);
        return passages
          .filter(({ origin, position, quote }) => isNew(`${origin.id} ${position} ${quote}`))
          .map((passage) => respell(passage, read));
      },
    }),
  };
}

/** The statement with each name's first synonym, then with its second. */
function otherWordings({ statement, mentions }: Statement): string[] {
  const wordings = Array.from({ length: MOST_WORDINGS }, (_, turn) => {
    const edits = mentions.flatMap(({ start, end, text, nodes: [node, namesake] }) => {
      const replacement = namesake ? undefined : node?.names.filter((name) => keyOf(name) !== keyOf(text))[turn];
      return replacement ? { start, end, replacement } : [];
    });
    return applyEdits(statement, edits);
  });
  return wordings.filter((wording) => wording !== statement);
}
