import { parseArgs } from 'node:util';
import { messageOf } from '../domain/errors.ts';
import { startPostgres } from './postgres/start-postgres.ts';

const USAGE = 'Usage: npm run postgres -- [--port N] [--dir DIR]';

try {
  const { values } = parseArgs({ options: { port: { type: 'string', default: '0' }, dir: { type: 'string' } } });
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port > 65_535) throw new Error(USAGE);

  if (process.stderr.isTTY) console.error('Setting up PostgreSQL; a first run installs about 170 MB.');
  const postgres = await startPostgres({ port, dir: values.dir });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void postgres.stop());
  console.log(postgres.url);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
