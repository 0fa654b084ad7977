import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import pLimit from 'p-limit';
import { badInput } from '../../domain/errors.ts';
import type { Report } from '../../domain/report.ts';
import type { Request } from '../../domain/request.ts';
import { renderScores } from '../../src/cli/render-scores.ts';
import { runRequests } from '../../src/run-requests.ts';
import { markClaim, scoreClaims } from '../../tools/learning/scorers/score-claims.ts';
import { type Draft, markDraft, scoreDrafts } from '../../tools/learning/scorers/score-drafts.ts';
import { readRecords } from '../sets/read-records.ts';
import type { EvalFlags, Job } from './job.ts';
import { renderResult } from './render-result.ts';
import { type ClaimSet, type DraftSet, isIn, sample } from './sets.ts';
import { warmUp } from './warm-up.ts';
import { withCorpus, withLeads } from './with-corpus.ts';

/** Node's own fetch and the undici package both publish here, retries and redirects included. */
const REQUEST_CHANNEL = 'undici:request:create';

export function planClaims(name: string, set: ClaimSet, flags: EvalFlags): Job {
  const { split } = flags;
  const all = set.claims(flags.data).map((claim, at) => ({ ...claim, id: at + 1 }));
  const part = all.filter((claim) => isIn(split, claim));
  const claims = sample(part, flags.limit);
  const job: Job = async (factmend) => {
    const requests = claims.map(({ request }) => request);
    const { outcomes, summary } = await runRequests(requests, await warmUp(factmend, claims, { name, task: 'check' }));
    const results = claims.map((claim, at) => {
      const { id, group } = claim;
      return { id, group, class: claim.class, ...markClaim(claim, outcomes[at]?.report), ...outcomes[at] };
    });
    const scores = { ...summary, ...scoreClaims(results) };
    const misses = results.flatMap(({ id, label, verdict }) =>
      label === verdict ? [] : `${id} is ${label}, found ${verdict}\n`,
    );
    return {
      text: renderResult(
        `${name}, ${split}`,
        part.length - claims.length,
        renderScores(scores),
        flags.verbose && misses,
      ),
      saved: { split, ...scores, results },
    };
  };
  return set.corpus ? withCorpus(set.corpus, flags, job) : job;
}

export function planDrafts(name: string, set: DraftSet, flags: EvalFlags): Job {
  const { split } = flags;
  const all = readRecords<Draft>(set.drafts[split]);
  for (const { id, request, errors } of all) {
    const misplaced = errors.find(({ wrong }) => request.text.split(wrong).length !== 2);
    if (misplaced) throw badInput(`"${misplaced.wrong}" must occur exactly once in the draft ${id}.`);
  }
  const drafts = sample(all, flags.limit);
  return withLeads(set.corpus, flags, async (factmend) => {
    const options = await warmUp(factmend, drafts, { name, task: 'repair' });
    const counts = new Map<Request, number>();
    const oneAtATime = pLimit(1);
    // Each draft runs alone, so that the requests sent meanwhile are its own.
    const run = (request: Request): Promise<Report> =>
      oneAtATime(() => {
        const count = () => counts.set(request, (counts.get(request) ?? 0) + 1);
        subscribe(REQUEST_CHANNEL, count);
        return options.run(request).finally(() => unsubscribe(REQUEST_CHANNEL, count));
      });
    const requests = drafts.map(({ request }): Request => ({ ...request, offsets: 'utf16' }));
    const { outcomes, summary } = await runRequests(requests, { ...options, run });
    const results = drafts.map((draft, at) => {
      const sent = flags.wikipediaUrl ? (counts.get(requests[at] as Request) ?? 0) : null;
      return {
        id: draft.id,
        group: draft.id,
        ...markDraft(draft, outcomes[at]?.report),
        requests: sent,
        ...outcomes[at],
      };
    });
    const scores = { ...summary, ...scoreDrafts(results) };
    const lines = results.map(
      ({ id, errors, found, mended, falseRefutations, falseEdits }) =>
        `${id}: errors ${errors}, found ${found}, mended ${mended}, false refutations ${falseRefutations}, false edits ${falseEdits}\n`,
    );
    return {
      text: renderResult(`${name}, ${split}`, all.length - drafts.length, renderScores(scores), flags.verbose && lines),
      saved: { split, ...scores, results },
    };
  });
}
