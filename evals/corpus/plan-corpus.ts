import { execFile } from 'node:child_process';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startPostgres } from '../../scripts/postgres/start-postgres.ts';
import { megabytes, showStatus } from '../../src/cli/terminal.ts';
import { type Corpus, openCorpus } from '../../src/open-corpus.ts';
import { openPostgres } from '../../tools/storage/postgres.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { withFolder } from '../run/scratch.ts';
import { quantile } from '../run/timing.ts';
import { readRecords } from '../sets/read-records.ts';
import { loadClaims } from './load-claims.ts';
import type { Searches } from './time-searches.ts';
import { writeFiller } from './write-filler.ts';

const DEFAULT_PASSAGES = 1_000_000;

/** Indexes Wikipedia's leads and as much filler as brings the passages to `limit`, then searches for real claims. */
function prepare(data: string, limit: number) {
  const leads = readRecords<{ title: string; text: string }>(join(data, 'wikipedia', 'leads-2017.jsonl'));
  const claims = loadClaims(data, new Set(leads.map(({ title }) => title)));

  async function measure(home: string, databaseUrl?: string) {
    const place = { home, databaseUrl };
    const { corpus, close } = openCorpus(place);
    try {
      const real = await timeAdding(
        corpus,
        join(home, 'leads.jsonl'),
        leads.map((lead) => `${JSON.stringify(lead)}\n`),
      );
      const filler = await timeAdding(corpus, join(home, 'filler.jsonl'), writeFiller(leads, limit - real.passages));
      const diskBytes = databaseUrl ? await sizeOf(databaseUrl) : (await stat(join(home, 'corpus', 'corpus.db'))).size;
      const command = [...process.execArgv, join(import.meta.dirname, 'time-searches.ts')];
      const searching = promisify(execFile)(process.execPath, command, { maxBuffer: 2 ** 26 });
      searching.child.stdin?.end(JSON.stringify({ place, claims }));
      const searches: Searches = JSON.parse((await searching).stdout);
      const lines = [
        `corpus${databaseUrl ? ' on PostgreSQL' : ''}, ${real.passages + filler.passages} passages, ${megabytes(diskBytes)} on disk`,
        `  Adding the leads: ${describeAdding(real)}`,
        ...(filler.passages ? [`  Adding the filler: ${describeAdding(filler)}`] : []),
        ...describeSearches(searches),
      ];
      return { text: `${lines.join('\n')}\n`, saved: { real, filler, diskBytes, ...searches } };
    } finally {
      showStatus('');
      await close();
    }
  }
  return (databaseUrl?: string) => withFolder((home) => measure(home, databaseUrl));
}

export function planCorpus({ data, limit = DEFAULT_PASSAGES }: EvalFlags): Job {
  const measure = prepare(data, limit);
  return () => measure();
}

/** The same on both back ends, by default with no filler. The CPU times leave out PostgreSQL's own. */
export function planBackEnds({ data, limit = 0 }: EvalFlags): Job {
  const measure = prepare(data, limit);
  return async () => {
    const sqlite = await measure();
    const server = await startPostgres();
    const postgres = await measure(server.url).finally(server.stop);
    const { results } = sqlite.saved;
    const same = results.filter(({ digest }, at) => digest === postgres.saved.results[at]?.digest).length;
    const verdict = `Both give the same documents, passages and scores for ${same} of ${results.length} claims\n`;
    return {
      text: sqlite.text + postgres.text + verdict,
      saved: { same, sqlite: sqlite.saved, postgres: postgres.saved },
    };
  };
}

async function sizeOf(url: string): Promise<number> {
  const postgres = openPostgres(url);
  const sql = 'SELECT pg_database_size(current_database()) AS bytes';
  return Number((await postgres.query<{ bytes: string }>(sql).finally(postgres.close))[0]?.bytes);
}

async function timeAdding(corpus: Corpus, path: string, lines: Iterable<string>) {
  await writeFile(path, lines);
  const [started, used] = [performance.now(), process.cpuUsage()];
  const { passages } = await corpus.add([path], {
    onProgress: (progress) =>
      showStatus(`Adding: ${'passages' in progress ? Math.floor(progress.passages / 1000) : 0}k`),
  });
  const { user, system } = process.cpuUsage(used);
  return { passages, seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 };
}

function describeAdding({ passages, seconds, cpuSeconds }: Awaited<ReturnType<typeof timeAdding>>): string {
  return `${passages} passages, ${Math.round(passages / seconds)} a second (${Math.round(passages / cpuSeconds)} a CPU second)`;
}

function describeSearches({ results, peakBytes }: Searches): string[] {
  const percentiles = (times: number[]) => [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1)).join(' / ');
  const within = (ranks: number) =>
    `${((100 * results.filter(({ rank }) => rank >= 0 && rank < ranks).length) / results.length).toFixed(1)}%`;
  return [
    `  Searching for ${results.length} claims, in ${megabytes(peakBytes)} of memory at most`,
    `  Median / 95th percentile / slowest: ${percentiles(results.map(({ milliseconds }) => milliseconds))} ms` +
      ` (CPU: ${percentiles(results.map(({ cpuMilliseconds }) => cpuMilliseconds))})`,
    `  The right page is first for ${within(1)}, and among those found for ${within(Number.POSITIVE_INFINITY)}`,
  ];
}
