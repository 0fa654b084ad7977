import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeTinyModel } from './tiny-model.ts';

export const NAME = 'acme/tiny';
export const WEIGHTS = 'model.safetensors';

/** Serves one model as the hub does. `trouble` says what goes wrong with each download of the weights in turn. */
export async function startHub(trouble: ('cut' | 'stall' | 'error')[] = []) {
  const folder = writeTinyModel('deberta-v3');
  const requests: { file: string; range?: string; authorization?: string }[] = [];
  const state = { tag: '"one"' };
  const server = createServer(({ url = '', headers }, response) => {
    const file = url.replace(`/${NAME}/resolve/main/`, '');
    requests.push({ file, range: headers.range, authorization: headers.authorization });
    if (!existsSync(join(folder, file))) return response.writeHead(404).end();
    const fault = file === WEIGHTS && trouble.shift();
    if (fault === 'error') return response.writeHead(503).end();
    const from = headers['if-range'] === state.tag ? Number(/\d+/.exec(headers.range ?? '')?.[0]) : 0;
    const body = readFileSync(join(folder, file)).subarray(from);
    response.writeHead(from ? 206 : 200, { etag: state.tag, 'content-length': body.length });
    if (!fault) return response.end(body);
    response.write(body.subarray(0, 20_000));
    if (fault === 'cut') setTimeout(() => response.destroy(), 100);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as any).port}`;
  return { folder, requests, state, hub: { endpoint, fetch, token: 'secret' } };
}
