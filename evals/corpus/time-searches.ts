import { text } from 'node:stream/consumers';
import { openCorpus } from '../../src/open-corpus.ts';
import type { PageClaim } from './load-claims.ts';

export interface Searches {
  /** `rank` is that of the first page that settles the claim, from 0; -1 when none was found. */
  results: { rank: number; milliseconds: number; cpuMilliseconds: number }[];
  peakBytes: number;
}

// A process of its own, so that its memory is that of searching alone. It reads the claims from standard input.
const { find } = openCorpus({ home: process.argv[2] ?? '' });
const results: Searches['results'] = [];
for (const { statement, pages } of JSON.parse(await text(process.stdin)) as PageClaim[]) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const found = await find({ statement, topics: [], language: 'en' });
  const { user, system } = process.cpuUsage(used);
  const rank = found.findIndex(({ origin }) => pages.includes(origin.title ?? ''));
  results.push({ rank, milliseconds: performance.now() - started, cpuMilliseconds: (user + system) / 1000 });
}
console.log(JSON.stringify({ results, peakBytes: process.resourceUsage().maxRSS * 1024 } satisfies Searches));
