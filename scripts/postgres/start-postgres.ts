import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { withLock } from '../../tools/inference/models/with-lock.ts';
import { condaInstall } from '../conda-install.ts';
import { freePort } from '../free-port.ts';

export interface PostgresOptions {
  /** Default: a free one. */
  port?: number | undefined;
  /** Kept, and reused. Default: a temporary folder that is never synced to disk, and goes with the server. */
  dir?: string | undefined;
}

export interface PostgresServer {
  /** Of the database `postgres`, as a superuser. */
  url: string;
  stop(): Promise<void>;
}

const PACKAGES = ['postgresql=18.6', 'pgvector=0.8.1'];
const NOBODY = 65_534;

/** The shell stops the server when its input closes, so that it never outlives this process. `$0` is then removed. */
const SUPERVISOR = `exec 3<&0; "$@" & server=$!; (read -r _ <&3; kill -INT $server) 2>&- & wait $server; rm -rf "$0"`;

/** Runs a real PostgreSQL with pgvector on loopback, installing it from conda-forge if it is missing. */
export async function startPostgres(options: PostgresOptions = {}): Promise<PostgresServer> {
  // PostgreSQL refuses to run as root, and no other user can enter root's own folders.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const base = user ? '/var/cache/factmend-postgres' : join(resolveSettings({}).cache, 'postgres');
  const prefix = join(base, 'server');
  const bin = await withLock(prefix, {}, () => condaInstall(prefix, PACKAGES));

  const dir = options.dir ? resolve(options.dir) : await mkdtemp(join(user ? '/tmp' : tmpdir(), 'factmend-postgres-'));
  const [data, passwordFile] = [join(dir, 'data'), join(dir, 'password')];
  const asOwner = { ...user, cwd: '/', env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  if (!existsSync(join(data, 'PG_VERSION'))) {
    await mkdir(data, { recursive: true, mode: 0o700 });
    await writeFile(passwordFile, randomBytes(16).toString('hex'), { mode: 0o600 });
    if (user) for (const path of [dir, data, passwordFile]) await chown(path, user.uid, user.gid);
    const flags = ['--username=factmend', '--auth=scram-sha-256', '--encoding=UTF8', '--no-sync'];
    await promisify(execFile)(join(bin, 'initdb'), [...flags, `--pwfile=${passwordFile}`, data], asOwner);
  }

  const port = options.port || (await freePort());
  const settings = ['listen_addresses=127.0.0.1', `port=${port}`, 'unix_socket_directories=', 'max_connections=300'];
  if (!options.dir) settings.push('fsync=off', 'full_page_writes=off');
  const command = [join(bin, 'postgres'), '-D', data, ...settings.map((setting) => `--${setting}`)];
  const server = spawn('sh', ['-c', SUPERVISOR, options.dir ? '' : dir, ...command], {
    ...asOwner,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');
  await new Promise((ready, fail) => {
    let log = '';
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-1000);
      if (log.includes('ready to accept connections')) ready(undefined);
    });
    exited.then(() => fail(new Error(`PostgreSQL did not start: ${log}`)), fail);
  });
  return {
    url: `postgres://factmend:${await readFile(passwordFile, 'utf8')}@127.0.0.1:${port}/postgres`,
    async stop() {
      server.stdin.destroy();
      await exited;
    },
  };
}
