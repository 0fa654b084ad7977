import { setTimeout as sleep } from 'node:timers/promises';
import { showStatus } from '../../src/cli/terminal.ts';
import type { Factmend } from '../../src/index.ts';
import { withFolder } from '../run/scratch.ts';
import { quantile, renderTime, timed } from '../run/timing.ts';
import { type Answer, chooseAnswers, tokensOf, WARM_UP } from './inputs.ts';
import { type Part, renderSection } from './part.ts';
import { requireDone, withLibrary } from './product.ts';

const TOKEN_MS = 20;

/** Replays answers at 50 tokens a second, and times what the stream adds beside a lone check. */
export const timeDelay: Part = async (flags) => {
  const answers = chooseAnswers(flags.data, flags.answers);
  const results: Awaited<ReturnType<typeof replay>> = [];
  await withFolder((home) =>
    // With a result cache, the lone check would find the stream's work done.
    withLibrary({ home, resultCache: false }, async (factmend) => {
      await factmend.repair(WARM_UP);
      for (const answer of answers) {
        showStatus(`delay: ${results.length}/${answers.length}`);
        results.push(...(await replay(factmend, answer)));
      }
    }),
  );
  const rows = (['first', 'last'] as const).map((place) => {
    const median = (value: (times: { added: number; lone: number }) => number) =>
      quantile(
        results.map((result) => value(result[place])),
        0.5,
      );
    return [
      `The ${place} sentence`,
      renderTime(median(({ added }) => added)),
      renderTime(median(({ lone }) => lone)),
      median(({ added, lone }) => added / lone).toFixed(2),
    ];
  });
  return renderSection(`A stream's delay, ${results.length} answers`, [
    ['Median', 'Added delay', 'A lone check', 'Ratio'],
    ...rows,
  ]);
};

async function replay(factmend: Factmend, answer: Answer) {
  const written: { end: number; at: number }[] = [];
  async function* tokens() {
    const start = performance.now();
    for (const token of tokensOf(answer.text)) {
      await sleep(start + written.length * TOKEN_MS - performance.now());
      written.push({ end: (written.at(-1)?.end ?? 0) + token.length, at: performance.now() });
      yield token;
    }
  }

  let [firstOut, hasClaim] = [0, false];
  for await (const event of factmend.stream({ ...answer, text: tokens() })) {
    hasClaim ||= event.type === 'claim';
    if (event.type === 'text' && hasClaim) firstOut ||= performance.now();
    if (event.type !== 'report') continue;
    const lastOut = performance.now();
    requireDone(event.report);
    const [first, last] = [event.report.claims[0], event.report.claims.at(-1)];
    if (!first || !last) break;
    const time = async (text: string, out: number, end: number) => ({
      added: out - (written.find((token) => token.end >= end)?.at ?? 0),
      lone: (await timed(() => factmend.check({ ...answer, text })))[0],
    });
    return [
      {
        first: await time(first.statement, firstOut, first.span.end),
        last: await time(last.statement, lastOut, answer.text.length),
      },
    ];
  }
  return [];
}
