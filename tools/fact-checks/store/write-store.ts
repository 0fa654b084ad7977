import { resolve, sep } from 'node:path';
import { FactmendError } from '../../../domain/errors.ts';
import type { FactCheck, FactCheckRemoval, FactChecksAdded, FactChecksCall } from '../../../domain/fact-check.ts';
import { unreadable } from '../../documents/entry.ts';
import type { Database } from '../../storage/database.ts';
import { hashOf } from '../../storage/hash.ts';
import { embedFactCheck, toEntry } from '../matching/entry.ts';
import type { MatchModels } from '../matching/ports.ts';
import { type Item, RECORD } from '../reading/read-fact-checks.ts';

/** How many are embedded between two commits. It is enough to fill the model's batches. */
const STRIDE = 1024;

interface Source {
  name: string;
  etag?: string | undefined;
  items: AsyncIterable<Item>;
}

async function inTransaction<Result>(database: Database, work: () => Promise<Result> | Result): Promise<Result> {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = await work();
    database.exec('UPDATE state SET revision = hex(randomblob(8)); COMMIT');
    return result;
  } finally {
    database.rollBack();
  }
}

const countIn = (database: Database) =>
  database.get<{ count: number }>('SELECT count(*) AS count FROM checks')?.count ?? 0;

/** Gives how many went. */
function dropUnheld(database: Database): number {
  const before = countIn(database);
  database.exec('DELETE FROM checks WHERE id NOT IN (SELECT held FROM holdings)');
  database.exec('DELETE FROM sources WHERE id NOT IN (SELECT source FROM holdings)');
  return before - countIn(database);
}

/** Brings the store in line with one file or feed, or changes nothing if that cannot be read to its end. */
export async function saveSource(
  database: Database,
  { name, etag, items }: Source,
  result: FactChecksAdded,
  call: FactChecksCall,
) {
  const counts = { added: 0, updated: 0, unchanged: 0, removed: 0 };
  await inTransaction(database, async () => {
    const upsert = 'ON CONFLICT (name) DO UPDATE SET etag = excluded.etag, updated = excluded.updated';
    database.run(
      `INSERT INTO sources (name, etag, updated) VALUES (?, ?, ?) ${upsert}`,
      name,
      etag ?? null,
      new Date().toISOString(),
    );
    const source = database.get<{ id: number }>('SELECT id FROM sources WHERE name = ?', name)?.id ?? 0;
    const unmet = new Set(
      database.all<{ held: number }>('SELECT held FROM holdings WHERE source = ?', source).map(({ held }) => held),
    );
    const { length: failures } = result.failed;
    let [read, others] = [0, 0];
    for await (const item of items) {
      call.signal?.throwIfAborted();
      if (item.kind !== 'fact-check') {
        const { kind, ...gap } = item;
        result[kind === 'skipped' ? kind : 'failed'].push({ path: name, ...gap });
      } else if (call.languages && !call.languages.includes(item.factCheck.language)) others++;
      else {
        const { id, outcome } = save(database, item.factCheck);
        counts[outcome]++;
        if (!unmet.delete(id)) database.run('INSERT OR IGNORE INTO holdings VALUES (?, ?)', source, id);
        read++;
        call.onProgress?.({ stage: 'read', source: name, done: read });
      }
    }
    if (others) result.skipped.push({ path: name, reason: `${others} in other languages.` });
    if (!read && !others) throw unreadable(`No fact-check was found. ${RECORD}`);
    // One that seems to have left may be on a line that could not be read.
    if (result.failed.length > failures) return;
    for (const id of unmet) database.run('DELETE FROM holdings WHERE source = ? AND held = ?', source, id);
    counts.removed = dropUnheld(database);
  });
  for (const [outcome, count] of Object.entries(counts)) result[outcome as keyof typeof counts] += count;
}

/** An id alone does not identify a fact-check, since two files may both count from 1, and two publishers rate one claim. */
function save(database: Database, factCheck: FactCheck) {
  const key = hashOf([factCheck.id, factCheck.claim, factCheck.publisher ?? '']).slice(0, 24);
  const body = JSON.stringify(factCheck);
  const kept = database.get<{ id: number; body: string }>('SELECT id, body FROM checks WHERE key = ?', key);
  if (kept?.body === body) return { id: kept.id, outcome: 'unchanged' as const };
  const terms = toEntry(factCheck).terms.join('\n');
  if (!kept) {
    const id = database.run('INSERT INTO checks (key, body, terms) VALUES (?, ?, ?)', key, body, terms);
    return { id, outcome: 'added' as const };
  }
  database.run('UPDATE checks SET body = ?, terms = ?, space = NULL, vector = NULL WHERE id = ?', body, terms, kept.id);
  return { id: kept.id, outcome: 'updated' as const };
}

/** Embeds what has no vector from today's models. An interrupted run loses only its last stride. */
export async function embedMissing(database: Database, models: MatchModels, { signal, onProgress }: FactChecksCall) {
  const rows = database.all<{ id: number; language: string; space: string | null }>(
    "SELECT id, body ->> 'language' AS language, space FROM checks",
  );
  const languages = [...new Set(rows.map(({ language }) => language))];
  const spaces = await Promise.all(languages.map(async (language) => (await models.embedderFor(language)).space));
  const missing = rows.filter(({ language, space }) => space !== spaces[languages.indexOf(language)]);
  for (let done = 0; done < missing.length; done += STRIDE) {
    onProgress?.({ stage: 'embed', done, total: missing.length });
    const stride = missing.slice(done, done + STRIDE).map(async ({ id, language }) => {
      const { body = '' } = database.get<{ body: string }>('SELECT body FROM checks WHERE id = ?', id) ?? {};
      return { id, ...(await embedFactCheck(JSON.parse(body), await models.embedderFor(language))) };
    });
    const embedded = await Promise.all(stride);
    await inTransaction(database, () => {
      for (const { id, space, vector } of embedded)
        database.run('UPDATE checks SET space = ?, vector = ? WHERE id = ?', space, Buffer.from(vector.buffer), id);
    });
    signal?.throwIfAborted();
  }
}

/** False when there is no source of just that name. */
export async function removeSource(database: Database, name: string): Promise<boolean> {
  if (!database.get('SELECT id FROM sources WHERE name = ?', name)) return false;
  await inTransaction(database, () => {
    database.run('DELETE FROM sources WHERE name = ?', name);
    return dropUnheld(database);
  });
  return true;
}

/** Gives how many went. Nothing goes unless all that is named is there. */
export function removeFactChecks(
  database: Database,
  { sources = [], ids = [], all }: FactCheckRemoval,
): Promise<number> {
  const notThere = (what: string) =>
    new FactmendError('invalid-input', `${what} is not in the store. \`factmend fact-checks list\` shows what is.`);
  return inTransaction(database, () => {
    const held = database.all<{ id: number; name: string }>('SELECT id, name FROM sources');
    for (const given of sources) {
      const found = held.filter(({ name }) => name === given || `${name}${sep}`.startsWith(`${resolve(given)}${sep}`));
      if (!found.length) throw notThere(given);
      for (const { id } of found) database.run('DELETE FROM sources WHERE id = ?', id);
    }
    for (const given of ids) {
      const found = database.all<{ id: number }>("SELECT id FROM checks WHERE body ->> 'id' = ?", given);
      if (!found.length) throw notThere(`The id "${given}"`);
      for (const { id } of found) database.run('DELETE FROM holdings WHERE held = ?', id);
    }
    if (all) database.exec('DELETE FROM sources');
    return dropUnheld(database);
  });
}
