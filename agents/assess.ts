import { FactmendError } from '../domain/errors.ts';
import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import type { Verdict } from '../domain/report.ts';
import type { Sentence } from '../domain/text.ts';
import { isNoAnswer } from '../tools/mending/no-answer.ts';
import { languageOfSentence } from '../tools/text/language-of.ts';
import type { Gatherer } from './gather.ts';
import type { JudgeOptions } from './judge.ts';
import { type Weighed, weighEvidence } from './weigh.ts';

export type Judged = Weighed & { verdict: Exclude<Verdict, 'unchecked'>; query: EvidenceQuery; passages: Passage[] };
export type Outcome = Judged | { verdict: 'unchecked'; reason: string };

/** What was found for a sentence that makes a claim. */
export type Finding = Outcome & { sentence: Sentence };

export interface Assessor {
  closedWorld: boolean;
  /** The findings for those sentences that are claims, in order. */
  assess(sentences: Sentence[]): AsyncGenerator<Finding>;
  /** Judges another wording against the evidence already gathered. */
  reconsider(judged: Judged, statement: string): Promise<Outcome | undefined>;
}

export interface AssessOptions extends JudgeOptions {
  gatherer: Gatherer;
  language: string;
  question: string | undefined;
  signal?: AbortSignal | undefined;
}

/** Enough sentences at once to fill batches, and few enough that other requests get their turn. */
const WINDOW = 12;
const ACROSS_LANGUAGES =
  'The evidence is in another language and too long to read whole; give the relevant part, or a translation.';

/** Takes a sentence through gathering, judging and weighing. Whatever fails on the way leaves it unchecked. */
export function createAssessor(options: AssessOptions): Assessor {
  const { gatherer, question, signal } = options;
  const known = new Map<string, Promise<Outcome | undefined>>();

  async function decide(query: EvidenceQuery, passages: Passage[]): Promise<Outcome | undefined> {
    signal?.throwIfAborted();
    try {
      const weighed = await weighEvidence(query, passages, options);
      const { verdict, frame } = weighed.winner;
      if (verdict === 'no-claim') return undefined;
      // Passages are chosen by their words, so among those of another language the right one may have been missed.
      const isUnread = ({ passage }: (typeof frame.matches.all)[number]) =>
        passage.language !== query.language && !frame.chosen.includes(passage);
      if (verdict === 'unsupported' && frame.matches.all.some(isUnread)) return unchecked(ACROSS_LANGUAGES);
      return { ...weighed, verdict: weighed.opponent?.lostOn === 'tie' ? 'disputed' : verdict, query, passages };
    } catch (error) {
      if (error instanceof FactmendError) return unchecked(error.message);
      throw error;
    }
  }

  async function investigate(query: EvidenceQuery): Promise<Outcome | undefined> {
    const { passages, failure, searched } = await gatherer.gather(query);
    signal?.throwIfAborted();
    if (!searched && failure) return unchecked(failure);
    const outcome = await decide(query, passages);
    return failure && outcome?.verdict === 'unsupported' ? unchecked(failure) : outcome;
  }

  function outcomeOf({ statement, topics }: Sentence): Promise<Outcome | undefined> {
    const query = { statement, topics, question, language: languageOfSentence(statement, options.language) };
    const key = JSON.stringify([statement, topics]);
    const outcome = known.get(key) ?? investigate(query);
    known.set(key, outcome);
    return outcome;
  }

  return {
    closedWorld: gatherer.closedWorld,
    async *assess(sentences) {
      const claims = sentences.filter(({ statement }) => !isNoAnswer(statement));
      for (let at = 0; at < claims.length; at += WINDOW) {
        const window = claims.slice(at, at + WINDOW);
        for (const [index, outcome] of (await Promise.all(window.map(outcomeOf))).entries()) {
          if (outcome) yield { ...outcome, sentence: window[index] as Sentence };
        }
      }
    },
    reconsider: ({ query, passages }, statement) => decide({ ...query, statement }, passages),
  };
}

function unchecked(reason: string): Outcome {
  return { verdict: 'unchecked', reason };
}
