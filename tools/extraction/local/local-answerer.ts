import type { Answerer, Chances, Excerpt, TermQuestion } from '../../../domain/answerer.ts';
import type { Encoder } from '../../../domain/encoder.ts';
import type { Weights } from '../../learning/network/tape.ts';
import { groupBy } from '../../lists/group-by.ts';
import { sumOf } from '../../lists/sums.ts';
import { choose, type Signals, type Step } from './chooser.ts';
import { describePairs } from './describe-pairs.ts';
import { type Described, describeTerms, type Senses } from './describe-terms.ts';
import { pairHypotheses, termHypotheses, testHypotheses } from './hypotheses.ts';

/**
 * Real ontologies have classes that overlap without saying so, such as Person and Scientist. The training sets have
 * few, so the layers would let a guess between the two rule out every relation of the other.
 */
const CLASS_TRUST = 0.25;

/** Answers with the embedder and the NLI model, whose opinions small trained layers weigh. */
export function createLocalAnswerer(weights: Weights, senses: Senses, encoder: Encoder): Answerer {
  const descriptions = new WeakMap<TermQuestion, Described | undefined>();
  const chooseAmong = (step: Step, questions: { signals: Signals }[]) =>
    choose(
      weights,
      step,
      questions.map(({ signals }) => signals),
    );

  return {
    classify: (all) =>
      byExcerpt(all, async (questions) => {
        const described = await describeTerms(questions, senses);
        for (const [at, question] of questions.entries()) descriptions.set(question, described[at]);
        return chooseAmong('classify', described);
      }),
    verify(all, chances) {
      const given = new Map(all.map((question, at) => [question, chances[at] ?? []]));
      return byExcerpt(all, async (questions, excerpt) => {
        const answers = questions.map((question) => given.get(question) ?? []);
        const described = questions.map((question) => descriptions.get(question) ?? { familiarities: [] });
        const tests = await testHypotheses(
          excerpt,
          termHypotheses(questions, answers),
          { answers, described },
          encoder,
        );
        const verdicts = await chooseAmong('verify', tests);
        return answers.map((before, at) => revise(before, tests[at]?.options ?? [], verdicts[at] ?? []));
      });
    },
    relate: (all) =>
      byExcerpt(all, async (questions, excerpt) => {
        const described = await describePairs(questions, senses, CLASS_TRUST);
        const answers = await chooseAmong('shortlist', described);
        const tests = await testHypotheses(
          excerpt,
          pairHypotheses(questions, answers),
          { answers, described },
          encoder,
        );
        const verdicts = await chooseAmong('relate', tests);
        return answers.map((before, at) =>
          before.map((_, option) => verdicts[at]?.[tests[at]?.options.indexOf(option) ?? -1] ?? 0),
        );
      }),
  };
}

/** The options that were not tested share what is left with "none", as they did before. */
function revise(before: Chances, tested: number[], verdicts: Chances): Chances {
  const left = 1 - sumOf(verdicts, (chance) => chance);
  const leftBefore = 1 - sumOf(tested, (option) => before[option] ?? 0);
  return before.map((chance, option) => verdicts[tested.indexOf(option)] ?? (chance * left) / (leftBefore + 1e-9));
}

async function byExcerpt<Question extends { excerpt: Excerpt }>(
  all: Question[],
  answer: (questions: Question[], excerpt: Excerpt) => Promise<Chances[]>,
): Promise<Chances[]> {
  const groups = Array.from(
    groupBy(all, ({ excerpt }) => excerpt),
    async ([excerpt, questions]) => {
      const answers = await answer(questions, excerpt);
      return questions.map((question, at) => [question, answers[at] ?? []] as const);
    },
  );
  const answers = new Map((await Promise.all(groups)).flat());
  return all.map((question) => answers.get(question) ?? []);
}
