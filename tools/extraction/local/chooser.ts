import type { Chances } from '../../../domain/answerer.ts';
import { dense, hidden, join } from '../../learning/network/layers.ts';
import { createTape, type Result, stack, type Tape, usingWeights, type Weights } from '../../learning/network/tape.ts';
import { softmax } from '../../learning/softmax.ts';

/** For each option of a question, its signals, as numbers of about unit size. */
export type Signals = number[][];
export type Step = 'classify' | 'verify' | 'shortlist' | 'relate';

/** The last two layers have few examples to learn from. */
const HIDDEN: Record<Step, number> = { classify: 24, verify: 4, shortlist: 24, relate: 6 };

export const logOf = (chance: number) => Math.log(chance + 1e-4) / 4;
export const logitOf = (chance: number) => logOf(chance) - logOf(Math.max(0, 1 - chance));

/** A score for each option, from its signals alone. */
export async function scoreSignals(tape: Tape, step: Step, questions: Signals[]): Promise<Result> {
  const rows = stack(questions.flat());
  return dense(tape, `${step} score`, join(tape, [rows, await hidden(tape, step, rows, HIDDEN[step])]), 1);
}

/** "None" is one more option, with the score 0. */
export function chancesOf(scores: ArrayLike<number>): Chances {
  return softmax([0, ...Array.from(scores)]).slice(1);
}

export async function choose(weights: Weights, step: Step, questions: Signals[]): Promise<Chances[]> {
  if (!questions.some(({ length }) => length)) return questions.map(() => []);
  const { data } = await scoreSignals(await createTape(usingWeights(weights)), step, questions);
  let end = 0;
  return questions.map(({ length }) => {
    end += length;
    return chancesOf(data.subarray(end - length, end));
  });
}
