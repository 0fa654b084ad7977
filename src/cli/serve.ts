import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { ServerSettings, ServerSettingsInput } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { createApp } from '../http/create-app.ts';
import { resolveServerSettings } from '../resolve-settings.ts';
import { EXIT } from './exit-code.ts';
import { proxyOptionsOf } from './proxy-flags.ts';
import { requireKeysOffLoopback } from './require-keys.ts';
import { print, printMessage, showStatus } from './terminal.ts';
import { cannot } from './user-error.ts';
import { withFactmend } from './with-factmend.ts';

/** How long requests in flight may take once a signal has come; container runtimes kill after 10 s. */
const GRACE_MS = 8000;

export async function serve(flags: SettingsInput & ServerSettingsInput): Promise<number> {
  const settings = resolveServerSettings(flags);
  const proxy = proxyOptionsOf(settings);
  await requireKeysOffLoopback(settings);
  await withFactmend(flags, async (factmend) => {
    // The port opens first, so that the page can show the model's download. Requests wait for the model.
    const server = createServer();
    const { family, address, port } = await listen(server, settings);
    const url = `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
    const { host, allowHost = [], apiKeys, rateLimit } = settings;
    const access = { allowedHosts: [host, ...allowHost], apiKeys, rateLimit };
    let isReady = false;
    try {
      server.on('request', getRequestListener(createApp(factmend, { ...access, proxy, isReady: () => isReady }).fetch));
      const isCached = (await factmend.models.list()).some(
        ({ name, ready }) => ready && name === factmend.settings.model,
      );
      if (!isCached) printMessage(`Preparing the model. The review page is already at ${url}`);
      await factmend.models.pull();
      isReady = true;
      showStatus('');
      // The handlers stay, because under `npm start` one Ctrl-C arrives twice.
      const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
      await print(`factmend is listening on ${url}\nOpen that address in a browser to review a draft.\n`);
      await stopped;
    } finally {
      await close(server);
    }
  });
  return EXIT.clean;
}

async function listen(server: Server, { host, port }: ServerSettings): Promise<AddressInfo> {
  await once(server.listen(port, host), 'listening').catch(cannot(`listen on ${host}:${port}`));
  return server.address() as AddressInfo;
}

async function close(server: Server): Promise<void> {
  // A kept-alive connection that falls idle after `close` would hold the server open.
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}
