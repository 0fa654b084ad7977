import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from '../../domain/request.ts';
import { renderTable } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import type { Factmend } from '../../src/index.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { isIn, sample } from '../run/sets.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';

const DEFAULT_ANSWERS = 12;
const TOKEN_MS = 20;
/** About four characters each, with the space in front, as a model's tokenizer cuts English. */
const TOKEN = / ?\p{L}{1,7}| ?\d{1,3}|\s+(?= \S)| ?\S|\s+/gu;

/** Replays RAGTruth answers at 50 tokens a second, and times what the stream adds beside a lone check. */
export function planReplay({ data, split, limit = DEFAULT_ANSWERS }: EvalFlags): Job {
  const answers = sample(
    loadRagtruth(data).filter((answer) => isIn(split, answer)),
    limit + 1,
  );
  return async (factmend) => {
    const timed = [];
    for (const { request } of answers) {
      showStatus(`replay: ${timed.length}/${limit}`);
      timed.push(...(await replay(factmend, { ...request, offsets: 'utf16' }, !timed.length)));
    }
    // The first only loads the models and the code.
    const results = timed.slice(1);
    const rows = (['first', 'last'] as const).map((place) => {
      const times = results.map((result) => result[place]);
      const [added, lone] = [median(times.map(({ added }) => added)), median(times.map(({ lone }) => lone))];
      return { place, added, lone, ratio: median(times.map(({ added, lone }) => added / lone)) };
    });
    const table = renderTable([
      ['median', 'added, ms', 'lone check, ms', 'ratio'],
      ...rows.map(({ place, added, lone, ratio }) => [
        `${place} sentence`,
        added.toFixed(0),
        lone.toFixed(0),
        ratio.toFixed(2),
      ]),
    ]);
    return {
      text: `replay: ${results.length} RAGTruth answers, ${split}\n\n${table}`,
      saved: { split, rows, results },
    };
  };
}

async function replay(factmend: Factmend, request: Request, isWarmUp: boolean) {
  const written: { end: number; at: number }[] = [];
  async function* tokens() {
    const start = performance.now();
    for (const { 0: token, index } of request.text.matchAll(TOKEN)) {
      if (!isWarmUp) await sleep(start + written.length * TOKEN_MS - performance.now());
      written.push({ end: index + token.length, at: performance.now() });
      yield token;
    }
  }

  let [firstOut, hasClaim] = [0, false];
  for await (const event of factmend.stream({ ...request, text: tokens() })) {
    hasClaim ||= event.type === 'claim';
    if (event.type === 'text' && hasClaim) firstOut ||= performance.now();
    if (event.type !== 'report') continue;
    const lastOut = performance.now();
    const [first, last] = [event.report.claims[0], event.report.claims.at(-1)];
    if (!first || !last) break;
    const time = async (text: string, out: number, end: number) => {
      const start = performance.now();
      await factmend.check({ ...request, text });
      return { added: out - (written.find((token) => token.end >= end)?.at ?? 0), lone: performance.now() - start };
    };
    return [
      {
        first: await time(first.statement, firstOut, first.span.end),
        last: await time(last.statement, lastOut, request.text.length),
      },
    ];
  }
  return [];
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}
