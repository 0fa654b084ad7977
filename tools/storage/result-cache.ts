import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Judge } from '../../domain/judge.ts';
import { hashOf } from './hash.ts';

export interface ResultCache {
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

  return {
    wrap: (inner) => ({
      ...inner,
      async judge(input) {
        const key = hashOf([inner.fingerprint, input]).slice(0, 32);
        const kept = attempt(() => {
          const row = store?.read.get(key) as { value: string } | undefined;
          return row && JSON.parse(row.value);
        });
        if (kept) return kept;
        const judgement = await inner.judge(input);
        attempt(() => store?.write.run(key, JSON.stringify(judgement)) && store.prune.run(MAX_ROWS));
        return judgement;
      },
    }),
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
