import type { Request } from '../../domain/request.ts';
import { renderScores } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { badInput } from '../../src/cli/user-error.ts';
import type { Factmend } from '../../src/index.ts';
import { measureAnswers } from '../../src/measure-answers.ts';
import { type RunOptions, runRequests } from '../../src/run-requests.ts';
import { type Case, type CaseMark, markCase, scoreCases } from '../../tools/learning/scorers/score-cases.ts';
import { languageOf } from '../../tools/text/language-of.ts';
import { readRecords } from '../sets/read-records.ts';
import type { EvalFlags, Job } from './job.ts';
import { type AnswerSet, type CaseSet, isIn, sample } from './sets.ts';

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
      text: render(
        `${name}, ${split}`,
        part.length - answers.length,
        renderScores(evaluation),
        flags.verbose && misses,
      ),
      saved: { split, ...evaluation, results },
    };
  };
}

export function planCases(name: string, set: CaseSet, flags: EvalFlags): Job {
  const all = readRecords<Case>(set.file(flags.data));
  const looksOutside = ({ request }: Case) => !request.sources || request.evidence?.some((kind) => kind !== 'sources');
  if (!flags.wikipediaUrl && all.some(looksOutside)) {
    throw badInput(`${name} searches a wiki. Start one with \`npm run wiki\` and pass its address as --wikipedia-url.`);
  }
  const cases = sample(all, flags.limit);
  return async (factmend) => {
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
      text: render(`${name}, whole`, all.length - cases.length, renderScores(scores), flags.verbose && misses),
      saved: { split: 'whole', ...scores, results },
    };
  };
}

/** Loads the models that the records need, so that the timing leaves loading out. */
async function warmUp(
  factmend: Factmend,
  records: { request: Request }[],
  { name, task }: { name: string; task: 'check' | 'repair' },
): Promise<RunOptions> {
  const { model, multilingualModel } = factmend.settings;
  const needed = new Set(records.map(({ request }) => (languageOf(request) === 'en' ? model : multilingualModel)));
  for (const one of needed) await factmend.models.pull(one);
  return { run: factmend[task], onStep: (done, total) => showStatus(`${name}: ${done}/${total}`) };
}

function describeMiss({ detected, repaired, harmed }: CaseMark): string {
  return [!detected && 'not detected', !repaired && 'not repaired', harmed && 'harmed'].filter(Boolean).join(', ');
}

function render(title: string, leftOut: number, scores: string, misses: string[] | false | undefined): string {
  const sampled = leftOut ? `, sampled (${leftOut} left out)` : '';
  return `${title}${sampled}: ${scores}${misses ? `\n${misses.join('')}` : ''}`;
}
