import type { Pool, QueryConfig, QueryResult } from 'pg';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { adviceFor } from './postgres-failures.ts';

/** One connection. What fails on it is a `source-unavailable` error that is fit to show. */
export interface Session {
  /** Without values, `sql` may be several statements, and the rows are the last one's. */
  query<Row>(sql: string | (QueryConfig & { query_timeout?: number }), values?: unknown[]): Promise<Row[]>;
}

/** Tables that change together, in a schema of their own. */
export interface Component {
  /** As it follows "the": "corpus". */
  name: string;
  /** Lower-case letters, digits and "_". */
  schema: string;
  /** The SQL from each version to the next. It runs with `schema` first in the search path. Only ever append. */
  migrations: readonly string[];
}

const MAX_CONNECTIONS = 16;
const CONNECT_MS = 10_000;

/** All users of one URL in a process share its connections, however many tenants there are. */
const pools = new Map<string, { pool: Promise<Pool>; users: Set<object> }>();

/** Loads and connects nothing until it is first used. Idle connections do not keep a program alive. */
export function openPostgres(url: string) {
  const { host, pathname } = new URL(url);
  const place = `the database at ${host}${pathname}`;
  const user = {};

  function pool(): Promise<Pool> {
    const shared = pools.get(url) ?? { pool: createPool(url), users: new Set() };
    pools.set(url, shared);
    shared.users.add(user);
    return shared.pool;
  }

  /** Words a failure of the driver for its user. */
  function explain(error: unknown): FactmendError {
    if (error instanceof FactmendError) return error;
    const { code = '' } = error as NodeJS.ErrnoException;
    const said = messageOf(error) || code;
    return new FactmendError('source-unavailable', `Cannot use ${place}: ${said}. ${adviceFor(code, said)}`);
  }

  const fail = (error: unknown): never => {
    throw explain(error);
  };

  /** A connection on which `work` failed is closed, which ends its transaction and frees its locks. */
  async function withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const client = await pool()
      .then((opened) => opened.connect())
      .catch(fail);
    let isClean = false;
    try {
      const result = await work({
        async query(sql, values) {
          const results: QueryResult | QueryResult[] = await client.query(sql, values).catch(fail);
          return [results].flat().at(-1)?.rows ?? [];
        },
      });
      isClean = true;
      return result;
    } finally {
      client.release(!isClean);
    }
  }

  /** 0 when the component is not there. It refuses one that a later factmend has migrated. */
  async function versionOf(session: Session, { name, schema, migrations }: Component): Promise<number> {
    const [table] = await session.query<{ id: unknown }>(`SELECT to_regclass('${schema}.version') AS id`);
    const [{ version = 0 } = {}] = table?.id
      ? await session.query<{ version: number }>(`SELECT version FROM ${schema}.version`)
      : [];
    if (version <= migrations.length) return version;
    const cause = `has format ${version}, and this factmend reads format ${migrations.length}`;
    throw new FactmendError('source-unavailable', `The ${name} in ${place} ${cause}. Upgrade factmend.`);
  }

  /** All steps or none. The lock is one for all components, since two of them may need the same extension. */
  async function migrateOn(session: Session, component: Component): Promise<void> {
    const { schema, migrations } = component;
    if ((await versionOf(session, component)) === migrations.length) return;
    // Taken before the transaction, which would otherwise not see the tables that the last holder made.
    await session.query("SELECT pg_advisory_lock(hashtextextended('factmend migrations', 0))");
    const version = await versionOf(session, component);
    const create = `CREATE SCHEMA IF NOT EXISTS ${schema}; CREATE TABLE ${schema}.version AS SELECT 0 AS version`;
    await session.query(`BEGIN; ${version ? '' : create};
      SELECT set_config('search_path', '${schema}, ' || current_setting('search_path'), true)`);
    for (const step of migrations.slice(version)) await session.query(step);
    await session.query(`UPDATE ${schema}.version SET version = ${migrations.length}; COMMIT;
      SELECT pg_advisory_unlock(hashtextextended('factmend migrations', 0))`);
  }

  return {
    /** For a library that takes one. Pass its failures through `explain`. */
    pool,
    explain,
    withSession,
    versionOf,
    migrateOn,
    /** Creates the component or brings it up to date. Any number of machines may call it at once. */
    migrate: (component: Component) => withSession((session) => migrateOn(session, component)),
    query: <Row>(sql: string, values?: unknown[]) => withSession((session) => session.query<Row>(sql, values)),
    transaction: <Result>(work: (session: Session) => Promise<Result>) =>
      withSession(async (session) => {
        await session.query('BEGIN');
        const result = await work(session);
        await session.query('COMMIT');
        return result;
      }),
    /** The last user to close ends the connections, each as it comes free. A later call connects again. */
    async close(): Promise<void> {
      const shared = pools.get(url);
      if (!shared?.users.delete(user) || shared.users.size) return;
      pools.delete(url);
      void (await shared.pool).end();
    },
  };
}

async function createPool(connectionString: string): Promise<Pool> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    connectionString,
    fallback_application_name: 'factmend',
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
    allowExitOnIdle: true,
  });
  // A broken connection fails its own query and leaves the pool. Unheard, its event would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}
