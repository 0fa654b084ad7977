import { resolve, sep } from 'node:path';
import { FactmendError } from '../../../domain/errors.ts';
import type { FactCheckRemoval, FactChecksCall } from '../../../domain/fact-check.ts';
import { revise } from '../../storage/revision.ts';
import { type Tables, toStorable } from '../../storage/tables.ts';
import { embedFactCheck } from '../matching/entry.ts';
import type { MatchModels } from '../matching/ports.ts';
import { VECTORS } from './schema.ts';

/** How many are embedded between two commits. It is enough to fill the model's batches. */
const STRIDE = 1024;

const UNHELD = 'SELECT id FROM checks WHERE NOT EXISTS (SELECT 1 FROM holdings WHERE held = checks.id)';

/** Drops the fact-checks that no source holds, of these or of all, and gives how many went. */
export async function dropUnheld(tables: Tables, among?: number[]): Promise<number> {
  type Row = { id: number };
  const unheld = await (among ? tables.all<Row>(`${UNHELD} AND id = ANY(?)`, among) : tables.all<Row>(UNHELD));
  const ids = unheld.map(({ id }) => id);
  await tables.run('DELETE FROM checks WHERE id = ANY(?)', ids);
  await tables.run('DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM holdings WHERE source = sources.id)');
  return ids.length;
}

/** Embeds what has no vector from today's models. An interrupted run loses only its last stride. */
export async function embedMissing(tables: Tables, models: MatchModels, { signal, onProgress }: FactChecksCall) {
  const rows = await tables.all<{ id: number; language: string; space: string | null }>(
    "SELECT id, body ->> 'language' AS language, space FROM checks ORDER BY id",
  );
  const languages = [...new Set(rows.map(({ language }) => language))];
  const spaces = await Promise.all(languages.map(async (language) => (await models.embedderFor(language)).space));
  const missing = rows.flatMap(({ id, language, space }) => (space === spaces[languages.indexOf(language)] ? [] : id));
  const { encode } = VECTORS[tables.dialect];
  for (let done = 0; done < missing.length; done += STRIDE) {
    onProgress?.({ stage: 'embed', done, total: missing.length });
    const sql = 'SELECT id, body FROM checks WHERE id = ANY(?)';
    const stride = await tables.all<{ id: number; body: string }>(sql, missing.slice(done, done + STRIDE));
    const embedded = await Promise.all(
      stride.map(async ({ id, body }) => {
        const factCheck = JSON.parse(body);
        return { id, ...(await embedFactCheck(factCheck, await models.embedderFor(factCheck.language))) };
      }),
    );
    await revise(tables, async () => {
      for (const { id, space, vector } of embedded)
        await tables.run('UPDATE checks SET space = ?, vector = ? WHERE id = ?', space, encode(vector), id);
    });
    signal?.throwIfAborted();
  }
}

/** False when there is no source of just that name. */
export async function removeSource(tables: Tables, name: string): Promise<boolean> {
  if (!(await tables.get('SELECT id FROM sources WHERE name = ?', name))) return false;
  await revise(tables, async () => {
    await tables.run('DELETE FROM sources WHERE name = ?', name);
    return dropUnheld(tables);
  });
  return true;
}

/** Gives how many went. Nothing goes unless all that is named is there. */
export function removeFactChecks(tables: Tables, { sources = [], ids = [], all }: FactCheckRemoval): Promise<number> {
  const notThere = (what: string) =>
    new FactmendError('invalid-input', `${what} is not in the store. \`factmend fact-checks list\` shows what is.`);
  return revise(tables, async () => {
    const held = await tables.all<{ id: number; name: string }>('SELECT id, name FROM sources');
    for (const given of sources) {
      const found = held.filter(({ name }) => name === given || `${name}${sep}`.startsWith(`${resolve(given)}${sep}`));
      if (!found.length) throw notThere(given);
      for (const { id } of found) await tables.run('DELETE FROM sources WHERE id = ?', id);
    }
    for (const given of ids) {
      const found = await tables.all<{ id: number }>(
        "SELECT id FROM checks WHERE body ->> 'id' = ?",
        toStorable(given),
      );
      if (!found.length) throw notThere(`The id "${given}"`);
      for (const { id } of found) await tables.run('DELETE FROM holdings WHERE held = ?', id);
    }
    if (all) await tables.run('DELETE FROM sources');
    return dropUnheld(tables);
  });
}
