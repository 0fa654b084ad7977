import type { Chances, Excerpt, PairQuestion, TermQuestion } from '../../../domain/answerer.ts';
import type { Encoder } from '../../../domain/encoder.ts';
import { groupBy } from '../../lists/group-by.ts';
import { sumOf } from '../../lists/sums.ts';
import { isValueClass } from '../../ontology/build-ontology.ts';
import { sayMembership, sayTriple } from '../../ontology/verbalise.ts';
import { logitOf, logOf, type Signals } from './chooser.ts';
import type { Described } from './describe-terms.ts';

/** An option of a question, put as a sentence that the excerpt may entail. */
export interface Hypothesis {
  question: number;
  option: number;
  chance: number;
  text: string;
  /** Hypotheses with the same one compete. */
  about: unknown;
}

/** An NLI call costs as much as reading the excerpt, so only what is in doubt and has some chance is put to it. */
const TERM = { least: 0.12, settled: 0.85, most: 2 };
const PAIR = { least: 0.012, likely: 0.2, perObject: 5, most: 60 };

function ranked(answers: Chances[]) {
  const all = answers.flatMap((chances, question) => chances.map((chance, option) => ({ question, option, chance })));
  return all.sort((a, b) => b.chance - a.chance);
}

export function termHypotheses(questions: TermQuestion[], answers: Chances[]): Hypothesis[] {
  const likely = ranked(answers).filter(({ chance }) => chance >= TERM.least);
  return [...groupBy(likely, ({ question }) => question)].flatMap(([at, own]) => {
    const { phrase, options, excerpt } = questions[at] as TermQuestion;
    const [best = { chance: 1, option: 0 }] = own;
    if (best.chance > TERM.settled || isValueClass(options[best.option]?.name ?? '')) return [];
    return own.slice(0, TERM.most).flatMap((one) => {
      const option = options[one.option];
      return option ? { ...one, about: phrase, text: sayMembership(phrase.text, option, excerpt.language) } : [];
    });
  });
}

export function pairHypotheses(questions: PairQuestion[], answers: Chances[]): Hypothesis[] {
  const counts = new Map<unknown, number>();
  const likely = ranked(answers).filter(({ chance }) => chance >= PAIR.least);
  return likely.flatMap((one, rank) => {
    const { subject, object, options, excerpt } = questions[one.question] as PairQuestion;
    const count = (counts.get(object) ?? 0) + 1;
    counts.set(object, count);
    const relation = options[one.option]?.relation;
    if (!relation || (one.chance < PAIR.likely && (count > PAIR.perObject || rank >= PAIR.most))) return [];
    return {
      ...one,
      about: object,
      text: sayTriple(subject.phrase.text, relation, object.phrase.text, excerpt.language),
    };
  });
}

/** Asks the NLI model. For each question, the options that were tested and their signals. */
export async function testHypotheses(
  excerpt: Excerpt,
  hypotheses: Hypothesis[],
  { answers, described }: { answers: Chances[]; described: Pick<Described, 'familiarities'>[] },
  encoder: Encoder,
): Promise<{ options: number[]; signals: Signals }[]> {
  const tested = await Promise.all(
    hypotheses.map(async (one) => {
      const { entailment, neutral, contradiction } = await encoder.encode({
        premise: excerpt.text,
        hypothesis: one.text,
      });
      return { ...one, entailment, neutral, contradiction, logit: logitOf(entailment) };
    }),
  );
  const byQuestion = groupBy(tested, ({ question }) => question);
  const rivals = groupBy(tested, ({ about }) => about);
  return answers.map((_, at) => {
    const own = byQuestion.get(at) ?? [];
    const rest = Math.max(0, 1 - sumOf(own, ({ chance }) => chance));
    const signals = own.map(({ chance, entailment, neutral, contradiction, logit, about, option }) => {
      const others = rivals.get(about) ?? [];
      const odds = 2 * (logOf(chance) - logOf(rest));
      const usual = described[at]?.familiarities[option] ?? 0;
      const merit = (one: { chance: number; logit: number }) => logOf(one.chance) + one.logit;
      const lead = merit({ chance, logit }) - Math.max(...others.map(merit));
      const best = Math.max(...others.map((one) => one.logit));
      const shared = [1, odds, logit, lead];
      return [
        odds,
        logit,
        entailment,
        logOf(neutral),
        contradiction,
        logit - best,
        lead,
        ...shared.map((signal) => usual * signal),
      ];
    });
    return { options: own.map(({ option }) => option), signals };
  });
}
