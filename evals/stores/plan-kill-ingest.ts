import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { startPostgres } from '../../scripts/postgres/start-postgres.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { createFactmend } from '../../src/index.ts';
import type { StorePlace } from '../../src/open-tables.ts';
import { createRandom } from '../../tools/learning/random.ts';
import { CLI } from '../paths.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { withFolder, writeLines } from '../run/scratch.ts';
import { sample } from '../run/sets.ts';
import { loadSnopes } from '../sets/fact-checks.ts';
import { readRecords } from '../sets/read-records.ts';
import { DUMPS } from './dump-stores.ts';

type StoreName = keyof typeof DUMPS;

const DEFAULT_SIZE = 4000;
/** Each is embedded, which takes far longer than indexing a page. */
const FACT_CHECKS_PER_PAGE = 0.3;
const FILES = 12;
const MOST_KILLS = 10;
const POLL_MS = 100;

/**
 * Ingests files, and then the same with a third of the records changed: once cleanly, and on each back end with one
 * SIGKILL after another, and by two processes at once. All must leave the same.
 */
export function planKillIngest({ data, limit = DEFAULT_SIZE }: EvalFlags): Job {
  const records: Record<StoreName, object[]> = {
    corpus: sample(readRecords<object>(join(data, 'wikipedia', 'leads-2017.jsonl')), limit),
    'fact-checks': sample(loadSnopes(data), Math.ceil(limit * FACT_CHECKS_PER_PAGE)),
  };

  return () =>
    withFolder(async (folder) => {
      const postgres = await startPostgres();
      const random = createRandom(1);
      const rows = [];
      try {
        const placeOf = (tenant: string, databaseUrl?: string) => ({ home: join(folder, 'home'), tenant, databaseUrl });
        for (const store of ['corpus', 'fact-checks'] as const) {
          const files = join(folder, store);
          for (const phase of ['first ingest', 'update']) {
            await writeFiles(files, phase === 'update' ? change(records[store]) : records[store]);
            await ingest(store, files, placeOf('clean')).ended;
            const clean = await DUMPS[store](placeOf('clean'));
            for (const [backEnd, url] of Object.entries({ SQLite: undefined, PostgreSQL: postgres.url })) {
              showStatus(`${store}, ${phase}, ${backEnd}`);
              const place = placeOf('killed', url);
              let kills = 0;
              while (kills < MOST_KILLS && (await killOnce(store, files, place, random))) kills++;
              await Promise.all([1, 2].map(() => ingest(store, files, place).ended));
              const isSame = clean !== undefined && isDeepStrictEqual(await DUMPS[store](place), clean);
              rows.push({ store, records: records[store].length, phase, backEnd, kills, isSame });
            }
          }
        }
      } finally {
        showStatus('');
        await postgres.stop();
      }
      if (rows.some(({ isSame }) => !isSame)) process.exitCode = 1;
      const lines = rows.map(
        ({ store, records, phase, backEnd, kills, isSame }) =>
          `  ${store}, ${records} records, ${phase}, ${backEnd}: ${kills} kills, ` +
          `${isSame ? 'the same as' : 'NOT THE SAME AS'} one clean ingest\n`,
      );
      return { text: `kill-ingest:\n${lines.join('')}`, saved: { rows } };
    });
}

/** A sixth go, and a sixth get another title. */
function change(records: object[]): (object | undefined)[] {
  return records.map((record, at) =>
    at % 6 > 1 ? record : at % 6 ? { ...record, title: `Changed ${at}` } : undefined,
  );
}

async function writeFiles(folder: string, records: (object | undefined)[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  const each = Math.ceil(records.length / FILES);
  for (let file = 0; file * each < records.length; file++) {
    const own = records.slice(file * each, (file + 1) * each).filter(Boolean);
    await writeLines(join(folder, `${file}.jsonl`), own);
  }
}

/** `ended` says whether it was killed. */
function ingest(store: StoreName, files: string, { home, tenant, databaseUrl }: StorePlace) {
  const env = { ...process.env, FACTMEND_HOME: home, FACTMEND_TENANT: tenant, FACTMEND_DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, [CLI, store, 'add', files], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  const ended = once(child, 'close').then(([code, signal]) => {
    if (code) throw new Error(`The ingest failed: ${said}`);
    return signal === 'SIGKILL';
  });
  return { child, ended };
}

/** At a random moment soon after the ingest has saved something new. False when it finished first. */
async function killOnce(store: StoreName, files: string, place: StorePlace, random: () => number): Promise<boolean> {
  const factmend = createFactmend(place);
  const look = async () =>
    JSON.stringify(await (store === 'corpus' ? factmend.corpus : factmend.factChecks).list(), (name, value) =>
      name === 'updated' ? undefined : value,
    );
  const before = await look();
  const { child, ended } = ingest(store, files, place);
  while ((await Promise.race([ended, sleep(POLL_MS)])) === undefined && (await look()) === before);
  await sleep(random() ** 3 * 1000);
  child.kill('SIGKILL');
  return ended.finally(factmend.close);
}
