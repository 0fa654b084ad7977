import { writeFile } from 'node:fs/promises';
import Database from 'libsql';
import { badInput } from '../../../domain/errors.ts';
import { cannot } from '../user-error.ts';

/** What must be the same for a batch to be resumed; each key names its part in a message. */
export type Identity = Record<'input' | 'task or flags' | 'settings or version' | 'corpus', string>;

export interface OutputClaim {
  /** Of the batch that last wrote the output. */
  identity: Identity | undefined;
  save(identity: Identity): void;
  release(): void;
}

/**
 * Takes the state file beside a batch's output. It is SQLite for the sake of its lock, which the system holds while
 * the process lives, even suspended, and frees the moment that it is killed; a lock file can do only one of the two.
 */
export async function claimOutput(path: string, name: string): Promise<OutputClaim> {
  await writeFile(path, '', { flag: 'a' }).catch(cannot(`write beside ${name}`));
  const database = new Database(path);
  try {
    // Taking the lock before keeping it lets one of two simultaneous batches win.
    database.exec(
      'PRAGMA busy_timeout = 500; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE',
    );
    database.exec('CREATE TABLE IF NOT EXISTS batch (id INTEGER PRIMARY KEY, identity TEXT); COMMIT');
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    throw badInput(
      error.code === 'SQLITE_BUSY'
        ? `Another batch is writing ${name}. Wait for it, or choose another --out.`
        : `Cannot use ${path} to keep the batch's state: ${error.message}. Move it, or choose another --out.`,
    );
  }
  const [saved] = database.prepare('SELECT identity FROM batch').all() as { identity: string }[];
  return {
    identity: saved && JSON.parse(saved.identity),
    save: (identity) => database.prepare('REPLACE INTO batch VALUES (1, ?)').run(JSON.stringify(identity)),
    release: () => database.close(),
  };
}
