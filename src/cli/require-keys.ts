import { lookup } from 'node:dns/promises';
import { badInput } from '../../domain/errors.ts';
import type { ServerSettings } from '../../domain/server-settings.ts';
import { cannot } from './user-error.ts';

const LOOPBACK = /^(?:::1$|(?:::ffff:)?127\.)/;

/** Comes before the port is opened. */
export async function requireKeysOffLoopback({ host, apiKeys }: Pick<ServerSettings, 'host' | 'apiKeys'>) {
  if (apiKeys?.length) return;
  const found = await lookup(host, { all: true }).catch(cannot(`listen on ${host}`));
  if (found.every(({ address }) => LOOPBACK.test(address))) return;
  throw badInput(
    `Other machines can reach ${host}, so the server needs a key: export FACTMEND_API_KEYS=$(openssl rand -hex 24). ` +
      'Or leave --host out, for loopback.',
  );
}
