import { once } from 'node:events';
import { createServer } from 'node:net';

/** Vitest's global set-up. The run's one PostgreSQL starts only when a test first asks for it, on this port. */
export default async function servePostgres({ provide }) {
  let starting: Promise<{ url: string; stop(): Promise<void> }> | undefined;
  const desk = createServer(async (socket) => {
    socket.on('error', () => {});
    starting ??= import('../../scripts/postgres/start-postgres.ts').then(({ startPostgres }) => startPostgres());
    socket.end(JSON.stringify(await starting.catch(({ message }) => ({ message }))));
  });
  await once(desk.listen(0, '127.0.0.1'), 'listening');
  provide('postgresDesk', desk.address().port);
  return async () => {
    desk.close();
    await (await starting?.catch(() => undefined))?.stop();
  };
}
