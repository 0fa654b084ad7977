import { FactmendError } from '../domain/errors.ts';
import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import type { Part } from '../domain/llm.ts';
import type { Verdict } from '../domain/report.ts';
import { untraced } from '../domain/stage.ts';
import type { ExactFault } from '../tools/judging/exact/fault.ts';
import { frameClaim } from '../tools/judging/frame-claim.ts';
import { isNoAnswer } from '../tools/mending/no-answer.ts';
import { languageOfSentence } from '../tools/text/language-of.ts';
import type { ReadSentence } from '../tools/text/read-block.ts';
import { createExactChecker } from './check-exactly.ts';
import { weighWithGraph } from './consult-graph.ts';
import { crossExamine } from './cross-examine.ts';
import type { Gatherer } from './gather.ts';
import { createRecaller, type Recalled, type RecallOptions } from './recall.ts';
import { sweep } from './sweep.ts';
import type { Weighed } from './weigh.ts';

export type Judged = Weighed & {
  verdict: Exclude<Verdict, 'unchecked'>;
  query: EvidenceQuery;
  passages: Passage[];
  /** The exact checks that failed. They count in `verdict`, and leave `winner` as the judge gave it. */
  exact?: ExactFault[];
  parts?: Part[];
  recalled?: Recalled;
};
type Unchecked = { verdict: 'unchecked'; reason: string; recalled?: Recalled };
export type Outcome = Judged | Unchecked;

/** What was found for a sentence that makes a claim. */
export type Finding = Outcome & { sentence: ReadSentence };

export interface Assessor {
  closedWorld: boolean;
  /** Starts the outside searches of sentences to come, so that they can share requests. It changes no result. */
  expect(sentences: Iterable<ReadSentence>): void;
  /** Starts to hear the first of some sentences that will soon be assessed. It changes no result. */
  begin(sentences: ReadSentence[]): void;
  /** The findings for those sentences that are claims, in order. */
  assess(sentences: ReadSentence[]): AsyncGenerator<Finding>;
  /** Judges another wording against the evidence already gathered. */
  reconsider(judged: Judged, statement: string): Promise<Outcome | undefined>;
  /** Whether the rest of the request's sources may support it; undefined when they are too long to read. */
  sweep(judged: Judged): Promise<boolean | undefined>;
  /** Judges the statement in full against other evidence. */
  reexamine(judged: Judged, passages: Passage[]): Promise<Outcome | undefined>;
  /** Replaces what is known of a statement that was assessed. */
  revise(judged: Judged): void;
}

export interface AssessOptions extends RecallOptions {
  gatherer: Gatherer;
  language: string;
  question: string | undefined;
  signal?: AbortSignal | undefined;
}

/** Enough sentences at once to fill batches, and few enough that other requests get their turn. */
export const WINDOW = 12;
/** The pages of more would be forgotten before their turn. */
const MOST_EXPECTED = 150;
const QUESTION_END = 500;
/** How many sentences back a citation mark may reach. */
const LOOK_BACK = 3;

/** What the trained judge made of a statement. */
export type Heard =
  (Omit<Judged, 'verdict'> & { verdict: Judged['verdict'] | 'no-claim'; isComplete: boolean }) | Unchecked;

/** Takes a sentence through gathering, judging, weighing and the exact checks. Whatever fails leaves it unchecked. */
export function createAssessor(options: AssessOptions): Assessor {
  const { gatherer, signal, stage = untraced } = options;
  const question = options.question && gistOf(options.question);
  const known = new Map<string, Promise<Heard>>();
  const reconsidered = new WeakMap<Passage[], Map<string, Promise<Outcome | undefined>>>();
  const swept = new WeakMap<Judged['winner'], Promise<boolean | undefined>>();
  /** Passages that refuted a statement though its own search missed them. Its corrections will need them too. */
  const leads = new Set<Passage>();
  const recaller = createRecaller(gatherer, options);
  const checkExactly = createExactChecker(gatherer, options);

  async function decide(query: EvidenceQuery, passages: Passage[], isComplete = true): Promise<Heard> {
    signal?.throwIfAborted();
    const weighed = await stage('weigh', () => weighWithGraph(query, passages, options));
    const isTie = weighed.opponent?.lostOn === 'tie';
    return { ...weighed, verdict: isTie ? 'disputed' : weighed.winner.verdict, query, passages, isComplete };
  }

  async function investigate(query: EvidenceQuery): Promise<Heard> {
    const { passages, failure, searched } = await stage('gather', () => gatherer.gather(query));
    signal?.throwIfAborted();
    if (!searched && failure) return unchecked(failure);
    return examine(query, leads.size ? [...new Set([...passages, ...leads])] : passages, failure);
  }

  async function examine(query: EvidenceQuery, passages: Passage[], failure?: string): Promise<Heard> {
    const heard = await decide(query, passages, !failure);
    if (heard.verdict !== 'unsupported' && heard.verdict !== 'refuted') return heard;
    const winner = await crossExamine(heard, gatherer.closedWorld, options);
    return failure && winner.verdict === 'unsupported'
      ? unchecked(failure)
      : { ...heard, winner, verdict: winner.verdict };
  }

  function queryOf({ statement, topics }: ReadSentence): EvidenceQuery {
    return { statement, topics, question, language: languageOfSentence(statement, options.language) };
  }

  async function hear(sentence: ReadSentence): Promise<Heard> {
    const query = queryOf(sentence);
    if (sentence.isAside) return asNoClaim(query);
    return remember(known, keyOf(query), () => recaller.hear(query, investigate));
  }

  async function outcomeOf(sentence: ReadSentence, previous: ReadSentence[]): Promise<Outcome | undefined> {
    const heard = await hear(sentence);
    if (heard.verdict === 'unchecked') return heard;
    const exact = await checkExactly({ ...heard, sentence, previous });
    if (!exact.length) return asOutcome(heard);
    if (heard.verdict === 'refuted' || heard.verdict === 'disputed') return { ...heard, verdict: heard.verdict, exact };
    return { ...heard, verdict: exact.some(({ verdict }) => verdict === 'refuted') ? 'refuted' : 'unsupported', exact };
  }

  return {
    closedWorld: gatherer.closedWorld,
    expect(sentences) {
      if (!gatherer.isRationed) return;
      const queries: EvidenceQuery[] = [];
      for (const sentence of sentences) {
        if (!sentence.isAside && queries.push(queryOf(sentence)) === MOST_EXPECTED) break;
      }
      recaller.expect(queries, gatherer.expect);
    },
    begin(sentences) {
      // Whatever goes wrong is met again when the sentence is assessed.
      for (const sentence of claimsOf(sentences).slice(0, WINDOW)) hear(sentence).catch(() => {});
    },
    async *assess(sentences) {
      const claims = claimsOf(sentences);
      for (let at = 0; at < claims.length; at += WINDOW) {
        const window = claims.slice(at, at + WINDOW);
        const outcomes = window.map((sentence, index) =>
          outcomeOf(sentence, claims.slice(Math.max(0, at + index - LOOK_BACK), at + index)).catch(asUnchecked),
        );
        for (const [index, outcome] of (await Promise.all(outcomes)).entries()) {
          if (outcome) yield { ...outcome, sentence: window[index] as ReadSentence };
        }
      }
    },
    // What could not be read may say anything.
    sweep: ({ winner }) =>
      remember(swept, winner, () =>
        sweep(winner, gatherer.given.passages, options).catch((error) => Boolean(asUnchecked(error))),
      ),
    reconsider({ query: original, passages }, statement) {
      const query = { ...original, statement };
      const wordings = remember(reconsidered, passages, () => new Map());
      return remember(wordings, keyOf(query), () => decide(query, passages).then(asOutcome, asUnchecked));
    },
    reexamine: ({ query }, passages) => examine(query, passages).then(asOutcome, asUnchecked),
    revise(judged) {
      const key = keyOf(judged.query);
      const revised = known.get(key)?.then((heard) => {
        if (heard.verdict === 'unchecked') return heard;
        if (judged.verdict === 'refuted' && heard.verdict !== 'refuted') {
          for (const passage of judged.winner.frame.chosen) leads.add(passage);
        }
        return { ...judged, isComplete: heard.isComplete };
      });
      if (revised) known.set(key, revised);
    },
  };
}

function claimsOf(sentences: ReadSentence[]): ReadSentence[] {
  return sentences.filter(({ statement }) => !isNoAnswer(statement));
}

function keyOf({ statement, topics }: EvidenceQuery): string {
  return JSON.stringify([statement, topics]);
}

function remember<Key, Value>(
  memory: { get(key: Key): Value | undefined; set(key: Key, value: NoInfer<Value>): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const value = memory.get(key) ?? make();
  memory.set(key, value);
  return value;
}

/** A long question is a pasted document, with what is asked at one end. */
function gistOf(question: string): string {
  return question.length > 2 * QUESTION_END
    ? `${question.slice(0, QUESTION_END)}\n${question.slice(-QUESTION_END)}`
    : question;
}

function asOutcome(heard: Heard): Outcome | undefined {
  if (heard.verdict === 'unchecked') return heard;
  return heard.verdict === 'no-claim' ? undefined : { ...heard, verdict: heard.verdict };
}

/** What the reader knows to be no claim needs neither a search nor the model. */
function asNoClaim(query: EvidenceQuery): Heard {
  const judgement = { supported: 0, refuted: 0, unsupported: 0, notAClaim: 1, words: [] };
  const winner = { frame: frameClaim(query, []), judgement, verdict: 'no-claim' as const, support: 1 };
  return { verdict: 'no-claim', winner, query, passages: [], isComplete: false };
}

function asUnchecked(error: unknown): Unchecked {
  if (error instanceof FactmendError) return unchecked(error.message);
  throw error;
}

function unchecked(reason: string): Unchecked {
  return { verdict: 'unchecked', reason };
}
