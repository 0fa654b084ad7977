import type { Request } from '../../domain/request.ts';
import { renderScores } from '../../src/cli/render-scores.ts';
import { measureAnswers } from '../../src/measure-answers.ts';
import { runRequests } from '../../src/run-requests.ts';
import { type Case, type CaseMark, markCase, scoreCases } from '../../tools/learning/scorers/score-cases.ts';
import { readRecords } from '../sets/read-records.ts';
import type { EvalFlags, Job } from './job.ts';
import { planClaims, planDrafts } from './plan-open-world.ts';
import { renderResult } from './render-result.ts';
import { type AnswerSet, type CaseSet, type ClaimSet, type DraftSet, isIn, sample } from './sets.ts';
import { warmUp } from './warm-up.ts';
import { withLeads } from './with-corpus.ts';

export function planAnswers(name: string, set: AnswerSet, flags: EvalFlags): Job {
  const all = set.load(flags.data).map((answer, at) => ({ ...answer, id: at + 1 }));
  const part = set.tuned ? all.filter((answer) => isIn(flags.split, answer)) : all;
  const answers = sample(part, flags.limit);
  const split = set.tuned ? flags.split : 'whole';
  return async (factmend) => {
    const options = await warmUp(factmend, answers, { name, task: set.task ?? 'check' });
    const { evaluation, outcomes } = await measureAnswers(answers, options);
    const results = evaluation.results.map((result, at) => ({ ...result, report: outcomes[at]?.report }));
    const misses = evaluation.results.flatMap((result) => {
      if (result.status !== 'checked') return [`${result.id} ${result.status}: ${result.reason}\n`];
      return result.faulty === result.flagged ? [] : [`${result.id} is ${result.label}, found ${result.verdict}\n`];
    });
    return {
      text: renderResult(
        `${name}, ${split}`,
        part.length - answers.length,
        renderScores(evaluation),
        flags.verbose && misses,
      ),
      saved: { split, ...evaluation, results },
    };
  };
}

/** For records that say which verdict or repair they should get. */
export function planCases(name: string, set: CaseSet | ClaimSet | DraftSet, flags: EvalFlags): Job {
  if ('claims' in set) return planClaims(name, set, flags);
  if ('drafts' in set) return planDrafts(name, set, flags);
  const all = readRecords<Case>(set.file(flags.data));
  const cases = sample(all, flags.limit);
  const job: Job = async (factmend) => {
    const requests = cases.map(({ request }): Request => ({ ...request, offsets: 'utf16' }));
    const { outcomes, summary } = await runRequests(requests, await warmUp(factmend, cases, { name, task: 'repair' }));
    const results = cases.map((one, at) => {
      return { id: one.id, group: one.id, class: one.kind, ...markCase(one, outcomes[at]?.report), ...outcomes[at] };
    });
    const scores = { ...summary, ...scoreCases(results) };
    const misses = results
      .filter(({ detected, repaired }) => !detected || !repaired)
      .map((result) => `${result.id} ${describeMiss(result)}\n`);
    return {
      text: renderResult(`${name}, whole`, all.length - cases.length, renderScores(scores), flags.verbose && misses),
      saved: { split: 'whole', ...scores, results },
    };
  };
  return set.corpus ? withLeads(set.corpus, flags, job) : job;
}

function describeMiss({ detected, repaired, harmed }: CaseMark): string {
  return [!detected && 'not detected', !repaired && 'not repaired', harmed && 'harmed'].filter(Boolean).join(', ');
}
