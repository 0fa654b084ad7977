import type { FactCheck, FactChecksAdded, FactChecksCall } from '../../../domain/fact-check.ts';
import { unreadable } from '../../documents/entry.ts';
import { hashOf } from '../../storage/hash.ts';
import { revise } from '../../storage/revision.ts';
import { type Tables, toStorable, type Value } from '../../storage/tables.ts';
import { toEntry } from '../matching/entry.ts';
import { type Item, RECORD } from '../reading/read-fact-checks.ts';
import { dropUnheld } from './write-store.ts';

interface Source {
  name: string;
  etag?: string | undefined;
  items: AsyncIterable<Item>;
}

type Counts = Record<'added' | 'updated' | 'unchanged' | 'removed', number>;

/** How many are looked up and saved at once. */
const BATCH = 500;

const SAVE_SOURCE = `INSERT INTO sources (name, etag, updated) VALUES (?, ?, ?)
  ON CONFLICT (name) DO UPDATE SET etag = excluded.etag, updated = excluded.updated`;

/** Brings the store in line with one file or feed, or changes nothing if that cannot be read to its end. */
export async function saveSource(
  tables: Tables,
  { name, etag, items }: Source,
  result: FactChecksAdded,
  call: FactChecksCall,
): Promise<void> {
  const counts: Counts = { added: 0, updated: 0, unchanged: 0, removed: 0 };
  await revise(tables, async () => {
    await tables.run(SAVE_SOURCE, name, etag ?? null, new Date().toISOString());
    const source = (await tables.get<{ id: number }>('SELECT id FROM sources WHERE name = ?', name))?.id ?? 0;
    const before = await tables.all<{ held: number }>('SELECT held FROM holdings WHERE source = ?', source);
    const held = new Set(before.map((holding) => holding.held));
    const unmet = new Set(held);
    const batch: FactCheck[] = [];

    async function saveBatch(): Promise<void> {
      const fresh: Value[][] = [];
      for (const id of await saveChecks(tables, batch.splice(0), counts)) {
        unmet.delete(id);
        if (!held.has(id)) fresh.push([source, id]);
        held.add(id);
      }
      await tables.insert('holdings (source, held)', fresh);
    }

    const { length: failures } = result.failed;
    let [read, others] = [0, 0];
    for await (const item of items) {
      call.signal?.throwIfAborted();
      if (item.kind !== 'fact-check') {
        const { kind, ...gap } = item;
        result[kind === 'skipped' ? kind : 'failed'].push({ path: name, ...gap });
      } else if (call.languages && !call.languages.includes(item.factCheck.language)) others++;
      else {
        if (batch.push(item.factCheck) === BATCH) await saveBatch();
        read++;
        call.onProgress?.({ stage: 'read', source: name, done: read });
      }
    }
    await saveBatch();
    if (others) result.skipped.push({ path: name, reason: `${others} in other languages.` });
    if (!read && !others) throw unreadable(`No fact-check was found. ${RECORD}`);
    // One that seems to have left may be on a line that could not be read.
    if (result.failed.length > failures) return;
    await tables.run('DELETE FROM holdings WHERE source = ? AND held = ANY(?)', source, [...unmet]);
    counts.removed = await dropUnheld(tables, [...unmet]);
  });
  for (const [outcome, count] of Object.entries(counts)) result[outcome as keyof Counts] += count;
}

/** An id alone does not identify a fact-check, since two files may both count from 1, and two publishers rate one claim. */
const keyOf = ({ id, claim, publisher }: FactCheck) => hashOf([id, claim, publisher ?? '']).slice(0, 24);

/** PostgreSQL reads no field of JSON that has an escaped NUL or half of a surrogate pair in it. */
function toBody(factCheck: FactCheck): string {
  const body = JSON.stringify(factCheck);
  if (!body.includes('\\u')) return body;
  return JSON.stringify(factCheck, (_, value) => (typeof value === 'string' ? toStorable(value) : value));
}

/** Gives their ids. */
async function saveChecks(tables: Tables, factChecks: FactCheck[], counts: Counts): Promise<number[]> {
  type Row = { id: number; key: string; body: string; terms?: string };
  const keyed = factChecks.map((factCheck) => ({ factCheck, key: keyOf(factCheck), body: toBody(factCheck) }));
  const keys = keyed.map(({ key }) => key);
  const stored = await tables.all<Row>('SELECT id, key, body FROM checks WHERE key = ANY(?)', keys);
  const rows = new Map(stored.map((row) => [row.key, row]));
  const last = (await tables.get<{ id: number | null }>('SELECT max(id) AS id FROM checks'))?.id ?? 0;
  let added = 0;
  for (const { factCheck, key, body } of keyed) {
    const old = rows.get(key);
    counts[old ? (old.body === body ? 'unchanged' : 'updated') : 'added']++;
    if (old?.body === body) continue;
    rows.set(key, { id: old?.id ?? last + ++added, key, body, terms: toEntry(factCheck).terms.join('\n') });
  }

  const fresh: Value[][] = [];
  const update = 'UPDATE checks SET body = ?, terms = ?, space = NULL, vector = NULL WHERE id = ?';
  for (const { id, key, body, terms } of rows.values()) {
    if (terms === undefined) continue;
    if (id > last) fresh.push([id, key, body, terms]);
    else await tables.run(update, body, terms, id);
  }
  await tables.insert('checks (id, key, body, terms)', fresh);
  return Array.from(rows.values(), ({ id }) => id);
}
