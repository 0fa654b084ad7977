import type { Llm, Part } from '../domain/llm.ts';
import type { Range } from '../domain/text.ts';
import { type Decomposition, type Doubt, decomposePrompt } from '../prompts/decompose.ts';
import { isFaithfulSplit } from '../tools/llm/is-faithful-split.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import { removePrivate } from '../tools/text/remove-private.ts';
import { countWords } from '../tools/text/sentence-shape.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Assessor, Finding, Judged, Outcome } from './assess.ts';
import type { Gatherer } from './gather.ts';

export interface Decomposers {
  llm: Llm;
  assessor: Assessor;
  gatherer: Gatherer;
}

/** A shorter sentence has no parts worth a call. */
const FEWEST_WORDS = 8;
const MAX_QUERIES = 2;
/** A longer query would carry the answer, and not its key terms. */
const MAX_QUERY_WORDS = 8;
const MAX_TOPICS = 3;
/** An LLM chose the evidence, so the judge must be surer than usual. */
const SURE = 0.85;

/**
 * Asks in one call for the parts of the doubtful sentences, and for searches. Parts narrow a fault down, and
 * never change a verdict; a search does when the judge, reading the whole sentence against what it found, is sure.
 */
export async function decompose(findings: Finding[], decomposers: Decomposers, leaveHalf: boolean): Promise<void> {
  const { llm, assessor, gatherer } = decomposers;
  const needsSearch = ({ verdict }: Judged) => !gatherer.closedWorld && verdict === 'unsupported';
  const faults = findings.filter(isPlainFault);
  const doubtful = [...new Map(faults.map((fault) => [fault.query, fault])).values()].filter(
    (fault) => needsSearch(fault) || countWords(fault.query.statement) >= FEWEST_WORDS,
  );

  const replies = await llm.ask(decomposePrompt, doubtful.map(doubtOf), { leaveHalf });
  let refused = 0;
  for (const [at, fault] of doubtful.entries()) {
    const reply = replies[at];
    if (!reply) continue;
    const searched = needsSearch(fault) ? await search(fault, reply) : fault;
    const split = reply.parts.length > 1 ? await judgeParts(searched, reply) : searched;
    if (!split) refused++;
    assessor.revise(split ?? searched);
  }
  if (refused) llm.note(`Refused ${refused} of the LLM's decompositions; those sentences were judged whole.`);

  /** What the LLM has not seen, it cannot put into a query in a shape that the filter misses. */
  function doubtOf(fault: Judged): Doubt {
    const { statement, topics, question = '' } = fault.query;
    if (gatherer.closedWorld) return { sentence: statement };
    const sentence = removePrivate(statement);
    // A topic may be a fragment of something private that only its sentence gives away.
    const isHidden = (topic: string) => question.includes(topic) && !removePrivate(question).includes(topic);
    const shown = topics.filter((topic) => !statement.includes(topic) && !isHidden(topic)).slice(0, MAX_TOPICS);
    return { sentence, ...(needsSearch(fault) && { topics: shown.map(removePrivate) }) };
  }

  async function search(fault: Judged, { queries }: Decomposition): Promise<Judged> {
    const searches = queries
      .slice(0, MAX_QUERIES)
      .filter((query) => query.trim() && countWords(query) <= MAX_QUERY_WORDS)
      .map((query) => gatherer.gather({ ...fault.query, statement: removePrivate(query), topics: [] }));
    const found = (await Promise.all(searches)).flatMap(({ passages }) => passages);
    const passages = [...new Set([...fault.passages, ...found])];
    if (passages.length === fault.passages.length) return fault;
    const outcome = await assessor.reexamine(fault, passages);
    if (outcome?.verdict !== 'supported' && outcome?.verdict !== 'refuted') return fault;
    return outcome.winner.judgement[outcome.verdict] >= SURE ? outcome : fault;
  }

  /** Clears the words that stand only in supported parts. Undefined when the parts do not say what the sentence says. */
  async function judgeParts(fault: Judged, reply: Decomposition): Promise<Judged | undefined> {
    const { statement, language } = fault.query;
    if (fault.verdict === 'supported') return fault;
    if (!isFaithfulSplit(statement, reply.parts, language)) return undefined;
    const outcomes = await Promise.all(reply.parts.map((part) => assessor.reconsider(fault, part)));
    if (!outcomes.every(isDecided)) return undefined;
    const parts = outcomes.map(({ query, verdict }) => ({ statement: query.statement, verdict }));
    const faulty = parts.filter(({ verdict }) => verdict !== 'supported').map((part) => part.statement);
    const inDoubt = findTerms(faulty.join(' '), language);
    const { winner } = fault;
    const isCleared = (word: Range) =>
      [...findTerms(sliceOf(statement, word), language)].some((term) => !inDoubt.has(term));
    // True parts can make a false sentence ("A because B"), so they must agree with the whole on where the fault lies.
    const [worst] = winner.judgement.words.toSorted((a, b) => b.suspicion - a.suspicion);
    if (!faulty.length || !worst || isCleared(worst)) return undefined;
    const words = winner.judgement.words.map((word) => (isCleared(word) ? { ...word, suspicion: 0 } : word));
    return { ...fault, parts, winner: { ...winner, judgement: { ...winner.judgement, words } } };
  }
}

/** A dispute, or a failed exact check, is not for parts or searches to settle. */
function isPlainFault(finding: Finding): finding is Finding & Judged {
  return (finding.verdict === 'refuted' || finding.verdict === 'unsupported') && !finding.exact && !finding.opponent;
}

function isDecided(outcome: Outcome | undefined): outcome is Judged & Pick<Part, 'verdict'> {
  return outcome !== undefined && outcome.verdict !== 'unchecked' && outcome.verdict !== 'disputed';
}
