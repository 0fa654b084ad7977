import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Received = IncomingMessage & { body: string };

/** A scripted HTTP server on 127.0.0.1, which records its requests and stops with the test. */
export async function serveOnLoopback(script: (response: ServerResponse, request: Received) => unknown) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const received = Object.assign(request, { body: await text(request) });
    requests.push(received);
    script(response, received);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { server, requests, close, port, url: `http://127.0.0.1:${port}` };
}

export const sendJson = (response: ServerResponse, body: unknown) => response.end(JSON.stringify(body));
