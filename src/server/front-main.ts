import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { parentPort, workerData } from 'node:worker_threads';
import { WORKER_HEADER } from '../http/own-headers.ts';
import { ownHosts } from '../http/own-hosts.ts';

export interface FrontOptions {
  host: string;
  port: number;
  /** Where the app listens, on loopback. */
  appPort: number;
  allowedHosts: string[];
  hasKeys: boolean;
  /** The longest that a body may take to arrive. */
  requestTimeout: number;
  /** The longest that a body of a declared length may pause. It holds its room in the queue meanwhile. */
  stallTimeout: number;
}

/** What the app would now answer to each probe, by its path. */
export type ProbeAnswers = Record<string, { status: number; body: string }>;

/** The app reports every second, unless its thread is busy. No request within the limits keeps it busy for this long. */
const HUNG_MS = 120_000;
const HUNG = {
  status: 503,
  body: JSON.stringify({ error: { code: 'internal', message: "The server's main thread has hung. Restart it." } }),
};
/** Longer than load balancers keep an idle connection, or they would now and then send on one that is closing. */
const KEEP_ALIVE_MS = 65_000;
/** The app closes a connection soon after it leaves a larger body unread, and the next request on it would be lost. */
const REUSE_UP_TO_BYTES = 16_000;

const { host, port, appPort, allowedHosts, hasKeys, requestTimeout, stallTimeout }: FrontOptions = workerData;
const isOwnHost = ownHosts(allowedHosts, hasKeys);
const agent = new Agent({ keepAlive: true, maxFreeSockets: 16 });
let answers: ProbeAnswers = {};
let heardAt = performance.now();

/** A probe that the app might refuse is left to the app. */
function answerFor({ method, url = '', headers }: IncomingMessage) {
  const [path = '', address] = [url.split('?')[0], `http://${headers.host}`];
  if (method !== 'GET' && method !== 'HEAD') return undefined;
  if (!Object.hasOwn(answers, path) || headers.origin !== undefined || WORKER_HEADER in headers) return undefined;
  if (!URL.canParse(address) || !isOwnHost(new URL(address).hostname)) return undefined;
  return performance.now() - heardAt > HUNG_MS ? HUNG : answers[path];
}

function forward(incoming: IncomingMessage, outgoing: ServerResponse): void {
  const { connection, expect, upgrade, trailer, ...headers } = incoming.headers;
  const { method, url: path } = incoming;
  const length = headers['transfer-encoding'] ? undefined : Number(headers['content-length'] ?? 0);
  if (length) outgoing.setTimeout(stallTimeout, () => incoming.complete || outgoing.destroy());
  const inner = request({ host: '127.0.0.1', port: appPort, agent, method, path, headers }, (reply) => {
    inner.shouldKeepAlive &&= length !== undefined && length <= REUSE_UP_TO_BYTES;
    const { connection, 'keep-alive': _, 'transfer-encoding': __, ...passed } = reply.headers;
    outgoing.writeHead(reply.statusCode ?? 500, passed);
    if (!passed['content-length']) outgoing.flushHeaders();
    reply.on('error', () => outgoing.destroy()).pipe(outgoing, { end: false });
    reply.on('end', () => {
      if (incoming.complete) return void outgoing.end();
      // The rest of a refused body is thrown away, since many clients read no answer until they have sent all.
      incoming.unpipe().resume();
      inner.destroy();
      // To end the answer may close the connection. One with a length is whole without that.
      if (passed['content-length']) incoming.on('end', () => outgoing.end());
      else outgoing.end();
    });
  });
  inner.on('error', () => outgoing.headersSent || outgoing.destroy()).flushHeaders();
  incoming.pipe(inner);
  outgoing.on('close', () => {
    if (outgoing.writableFinished && inner.writableFinished) return;
    inner.destroy();
    incoming.unpipe().resume();
  });
}

// TCP's own probes find a client whose machine is gone, and keep a NAT from forgetting a long, silent request.
const probing = { keepAlive: true, keepAliveInitialDelay: stallTimeout };
const server = createServer({ ...probing, requestTimeout, keepAliveTimeout: KEEP_ALIVE_MS }, (incoming, outgoing) => {
  const answer = answerFor(incoming);
  if (answer) return void outgoing.writeHead(answer.status, { 'content-type': 'application/json' }).end(answer.body);
  try {
    forward(incoming, outgoing);
  } catch {
    // Node's parser takes a few paths that its client will not send.
    outgoing.writeHead(400).end();
  }
});

parentPort?.on('message', (message: ProbeAnswers | 'close') => {
  if (message !== 'close') [answers, heardAt] = [message, performance.now()];
  else {
    // A kept-alive connection that falls idle after `close` would hold the server open.
    setInterval(() => server.closeIdleConnections(), 20);
    server.close(() => process.exit());
  }
});
server.listen(port, host, () => parentPort?.postMessage(server.address()));
