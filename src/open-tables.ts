import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { TableStore, TablesKind } from '../tools/storage/tables.ts';
import type { ResolvedSettings } from './resolve-settings.ts';
import { tenantHome } from './tenant-home.ts';

/** What decides where a store is. */
export type StorePlace = Pick<ResolvedSettings, 'home' | 'tenant' | 'databaseUrl'>;

/** A tenant's store, in the database if one is set and else in `home`. A driver is loaded only when it is needed. */
export function openTables(place: StorePlace, kind: TablesKind): TableStore {
  const { databaseUrl, tenant } = place;
  const path = join(tenantHome(place), kind.id, `${kind.id}.db`);
  let opened: Promise<TableStore> | undefined;
  const store = () =>
    (opened ??= databaseUrl
      ? import('../tools/storage/postgres-tables.ts').then((one) => one.openPostgresTables(databaseUrl, kind, tenant))
      : import('../tools/storage/sqlite-tables.ts').then((one) => one.openSqliteTables(path, kind)));

  /** A file that cannot be looked at is not absent. */
  function isAbsent(): boolean {
    try {
      return !databaseUrl && !statSync(path, { throwIfNoEntry: false });
    } catch {
      return false;
    }
  }

  return {
    read: async (work, signal) => (isAbsent() ? undefined : (await store()).read(work, signal)),
    write: async (work, options) => (await store()).write(work, options),
    close: async () => (await opened)?.close(),
  };
}
