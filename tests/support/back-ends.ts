import { randomUUID } from 'node:crypto';
import { describe } from 'vitest';
import { freshDatabase } from './postgres.ts';

/** Defines tests once for each back end. `backEnd` gives the settings that, with a new home, mean empty stores there. */
export function onEachBackEnd(define: (backEnd: () => { databaseUrl?: string; tenant?: string }) => void) {
  describe('on SQLite', () => define(() => ({})));
  describe('on PostgreSQL', async () => {
    const databaseUrl = await freshDatabase();
    define(() => ({ databaseUrl, tenant: randomUUID() }));
  });
}
