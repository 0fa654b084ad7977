import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Judge } from '../../domain/judge.ts';
import { hashOf } from './hash.ts';

/** Gives what `make` does, from the cache when it can. The value must hold no text of the user's. */
export type Remember = <Value>(identity: unknown, make: () => Promise<Value>) => Promise<Value>;

export interface ResultCache {
  remember: Remember;
  /** The same judge, answering from the cache when it can. */
  wrap(judge: Judge): Judge;
  close(): void;
}

/** About 200 MB; past it, the oldest go. */
const MAX_ROWS = 200_000;

/**
 * Judgements on disk, under a hash of their input; the values are probabilities and offsets, so no text is kept.
 * The cache only saves time: when it cannot be opened, read or written, the judge runs.
 */
export async function openResultCache(home: string): Promise<ResultCache> {
  const { default: Database } = await import('libsql');
  const store = attempt(() => {
    mkdirSync(home, { recursive: true });
    const database = new Database(join(home, 'results.sqlite'));
    database.exec(`PRAGMA busy_timeout = 200; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS judgements (key TEXT NOT NULL UNIQUE, value TEXT NOT NULL)`);
    return {
      database,
      read: database.prepare('SELECT value FROM judgements WHERE key = ?'),
      write: database.prepare('INSERT OR IGNORE INTO judgements VALUES (?, ?)'),
      prune: database.prepare('DELETE FROM judgements WHERE rowid <= (SELECT max(rowid) FROM judgements) - ?'),
    };
  });

  const remember: Remember = async (identity, make) => {
    const key = hashOf(identity).slice(0, 32);
    const kept = attempt(() => {
      const row = store?.read.get(key) as { value: string } | undefined;
      return row && JSON.parse(row.value);
    });
    if (kept) return kept;
    const value = await make();
    attempt(() => store?.write.run(key, JSON.stringify(value)) && store.prune.run(MAX_ROWS));
    return value;
  };

  return {
    remember,
    wrap: (inner) => ({ ...inner, judge: (input) => remember([inner.fingerprint, input], () => inner.judge(input)) }),
    close: () => void attempt(() => store?.database.close()),
  };
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
