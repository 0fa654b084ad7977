import pLimit, { type LimitFunction } from 'p-limit';
import pg from 'pg';
import { hashOf } from './hash.ts';
import { openPostgres, type Session } from './postgres.ts';
import {
  inDialect,
  type Sql,
  type TableStore,
  type Tables,
  type TablesKind,
  toStorable,
  type Value,
} from './tables.ts';
import { waitForTurn } from './wait-for-turn.ts';

/** Of a process's connections. The rest are left to jobs. */
const [READERS, WRITERS] = [6, 4];
/** A database that has gone silent fails a read after this long. A write may rightly take longer. */
const READ_MS = 30_000;
const VALUES_PER_STATEMENT = 20_000;

/** Every statement follows indexes in the order written, so a store that has just grown needs no statistics. */
const PLANNING = [
  'enable_seqscan = off',
  'enable_hashjoin = off',
  'enable_mergejoin = off',
  'join_collapse_limit = 1',
  'jit = off',
];
/** So that the lock of a machine that vanished is freed within a minute. */
const KEEPALIVE = ['tcp_keepalives_idle = 30', 'tcp_keepalives_interval = 10', 'tcp_keepalives_count = 3'];
const LOCK = 'SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS taken';
const LEAVE = 'RESET ALL; SELECT pg_advisory_unlock_all()';

/** Rows come as they do from SQLite. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.JSON, String);

interface Turns {
  read: LimitFunction;
  write: LimitFunction;
  /** The latest failure to connect. */
  failure?: unknown;
}

const turnsByPool = new WeakMap<object, Turns>();

/** Each store of each tenant is a schema, as it is a file on SQLite: no statement can reach another tenant's rows. */
export function openPostgresTables(url: string, kind: TablesKind, tenant?: string): TableStore {
  const postgres = openPostgres(url);
  const schema = `factmend_${kind.id.replaceAll('-', '_')}${tenant ? `_${hashOf(tenant).slice(0, 24)}` : ''}`;
  const component = { name: kind.name, schema, migrations: kind.postgres };
  const settings = [`search_path = ${schema}`, ...PLANNING];
  const toRead = settings.map((setting) => `SET LOCAL ${setting};`).join(' ');
  const toWrite = [...settings, ...KEEPALIVE].map((setting) => `SET ${setting};`).join(' ');

  /** Waits here, where no time runs out. Those that wait behind a failure to connect share it. */
  async function inTurn<Result>(use: 'read' | 'write', work: (session: Session) => Promise<Result>): Promise<Result> {
    const pool = await postgres.pool();
    const turns = turnsByPool.get(pool) ?? { read: pLimit(READERS), write: pLimit(WRITERS) };
    turnsByPool.set(pool, turns);
    const { failure } = turns;
    return turns[use](async () => {
      if (turns.failure !== failure) throw turns.failure;
      let isConnected = false;
      try {
        return await postgres.withSession((session) => {
          isConnected = true;
          return work(session);
        });
      } catch (error) {
        if (!isConnected) turns.failure = error;
        throw error;
      }
    });
  }

  const write: TableStore['write'] = (work, options = {}) =>
    waitForTurn(options, () =>
      inTurn('write', async (session) => {
        // The lock is held by the connection that writes, so a writer that has lost it can write no more.
        const [lock] = await session.query<{ taken: boolean }>(LOCK, [schema]);
        if (!lock?.taken) return undefined;
        await postgres.migrateOn(session, component);
        await session.query(toWrite);
        const tables = toTables(session);
        const result = await work(tables);
        await tables.rollBack();
        await session.query(LEAVE);
        return { result };
      }),
    );

  const read: TableStore['read'] = async (work, signal) => {
    const outcome = await inTurn('read', async (patient) => {
      if (signal?.aborted) return undefined;
      const session: Session = {
        query: (sql, values) =>
          patient.query({ ...(typeof sql === 'string' ? { text: sql } : sql), query_timeout: READ_MS }, values),
      };
      await session.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${toRead}`);
      const version = await postgres.versionOf(session, component);
      const result = version === kind.postgres.length ? await work(toTables(session)) : undefined;
      await session.query('COMMIT');
      return { result, isOld: version > 0 && version < kind.postgres.length };
    });
    signal?.throwIfAborted();
    if (!outcome?.isOld) return outcome?.result;
    await write(async () => {}, { signal });
    return read(work, signal);
  };

  return { read, write, close: postgres.close };
}

function translate(sql: Sql): string {
  let count = 0;
  return inDialect(sql, 'postgres')
    .replaceAll('CROSS JOIN', 'JOIN')
    .replaceAll('?', () => `$${++count}`);
}

const bound = (value: Value): unknown =>
  Array.isArray(value) ? value.map(bound) : typeof value === 'string' ? toStorable(value) : value;

function toTables(session: Session): Tables {
  let isOpen = false;
  const all = <Row>(sql: Sql, values: Value[]) =>
    session.query<Row>({ text: translate(sql), types }, values.map(bound));

  async function end(how: string): Promise<void> {
    if (!isOpen) return;
    isOpen = false;
    await session.query(how);
  }

  return {
    dialect: 'postgres',
    all: (sql, ...values) => all(sql, values),
    get: async <Row>(sql: Sql, ...values: Value[]) => (await all<Row>(sql, values))[0],
    run: async (sql, ...values) => void (await all(sql, values)),
    async insert(into, rows) {
      const [first = []] = rows;
      const [slots, most] = [`(${first.map(() => '?')})`, Math.floor(VALUES_PER_STATEMENT / first.length)];
      for (let at = 0; at < rows.length; at += most) {
        const some = rows.slice(at, at + most);
        await all(`INSERT INTO ${into} VALUES ${some.map(() => slots)}`, some.flat());
      }
    },
    exec: async (sql) => void (await session.query(sql)),
    async begin() {
      isOpen = true;
      await session.query('BEGIN');
    },
    commit: () => end('COMMIT'),
    rollBack: () => end('ROLLBACK'),
  };
}
