import { text } from 'node:stream/consumers';
import { openCorpus } from '../../src/open-corpus.ts';
import type { StorePlace } from '../../src/open-tables.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import type { PageClaim } from './load-claims.ts';

export interface Searches {
  /** `rank` is that of the first page that settles the claim, from 0; -1 when none was found. `digest` is of all that was. */
  results: { rank: number; digest: string; milliseconds: number; cpuMilliseconds: number }[];
  peakBytes: number;
}

// A process of its own, so that its memory is that of searching alone. It reads its task from standard input.
const { place, claims }: { place: StorePlace; claims: PageClaim[] } = JSON.parse(await text(process.stdin));
const { find } = openCorpus(place);
const results: Searches['results'] = [];
for (const { statement, pages } of claims) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const found = await find({ statement, topics: [], language: 'en' });
  const { user, system } = process.cpuUsage(used);
  const milliseconds = performance.now() - started;
  const rank = found.findIndex(({ origin }) => pages.includes(origin.title ?? ''));
  results.push({ rank, digest: hashOf(found), milliseconds, cpuMilliseconds: (user + system) / 1000 });
}
console.log(JSON.stringify({ results, peakBytes: process.resourceUsage().maxRSS * 1024 } satisfies Searches));
