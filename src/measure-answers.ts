import type { Labelled } from '../domain/labelled.ts';
import { groupOf } from '../tools/judging/training/folds.ts';
import { type Mark, markAnswer } from '../tools/learning/scorers/mark-answer.ts';
import { scoreAnswers } from '../tools/learning/scorers/score-answers.ts';
import type { Placed, Scores } from '../tools/learning/scorers/scores.ts';
import { type Outcome, type RunOptions, type RunSummary, runRequests } from './run-requests.ts';

export type AnswerResult = { id: string | number } & Placed &
  (({ status: 'checked' } & Mark) | { status: 'unchecked' | 'failed'; reason: string });

/** The scores cover the checked answers only. */
export interface Evaluation extends RunSummary, Scores {
  /** One for each answer, in order. */
  results: AnswerResult[];
}

export async function measureAnswers(answers: Labelled[], options: RunOptions) {
  const requests = answers.map(({ request }) => request);
  const { outcomes, summary } = await runRequests(requests, options);
  const results = answers.map((answer, at): AnswerResult => {
    const outcome = outcomes[at] as Outcome;
    const about = { id: answer.id ?? at + 1, group: groupOf(answer), class: answer.class };
    return outcome.status === 'checked'
      ? { ...about, status: outcome.status, ...markAnswer(answer, outcome.report) }
      : { ...about, status: outcome.status, reason: outcome.reason };
  });
  const scores = scoreAnswers(results.filter((result) => result.status === 'checked'));
  const evaluation: Evaluation = { ...summary, ...scores, results };
  return { evaluation, outcomes };
}
