import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../domain/errors.ts';

export interface Hub {
  endpoint: string;
  token?: string | undefined;
  fetch: typeof fetch;
}

export interface Download {
  model: string;
  file: string;
  target: string;
  signal: AbortSignal;
  onProgress(done: number, total: number | null): void;
}

/** The hub answered, and does not serve the file. */
export class RefusedError extends Error {}

const ATTEMPTS = 3;

/** Fetches one file of a model. `target` appears only when whole; an interrupted download goes on where it stopped. */
export async function downloadFile(hub: Hub, download: Download): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await tryDownload(hub, download);
    } catch (error) {
      if (error instanceof RefusedError) throw error;
      if (attempt === ATTEMPTS || download.signal.aborted) {
        const cause = messageOf((error instanceof Error && error.cause) || error);
        const host = new URL(hub.endpoint).host;
        throw new Error(
          `downloading ${download.file} from ${host} failed (${cause}); check the connection, set HF_ENDPOINT to a mirror, or name a folder that holds the model`,
        );
      }
      await sleep(250 * attempt);
    }
  }
}

async function tryDownload(hub: Hub, { model, file, target, signal, onProgress }: Download): Promise<void> {
  const [part, tagFile] = [`${target}.part`, `${target}.etag`];
  const tag = await readFile(tagFile, 'utf8').catch(() => '');
  const held = tag ? ((await stat(part).catch(() => undefined))?.size ?? 0) : 0;

  const response = await hub.fetch(`${hub.endpoint.replace(/\/+$/, '')}/${model}/resolve/main/${file}`, {
    signal,
    headers: {
      'accept-encoding': 'identity',
      ...(hub.token && { authorization: `Bearer ${hub.token}` }),
      ...(held > 0 && { range: `bytes=${held}-`, 'if-range': tag }),
    },
  });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 416) await rm(tagFile);
    if (![401, 403, 404].includes(response.status)) throw new Error(`HTTP ${response.status}`);
    throw new RefusedError(
      `the hub answered ${response.status} for its ${file}; check the name, and set HF_TOKEN if the model is private`,
    );
  }

  await mkdir(dirname(target), { recursive: true });
  const resumed = response.status === 206;
  if (!resumed) {
    await rm(part, { force: true });
    await writeFile(tagFile, response.headers.get('etag') ?? '');
  }
  let done = resumed ? held : 0;
  const length = response.headers.get('content-length');
  const total = length ? done + Number(length) : null;
  await pipeline(
    response.body,
    async function* (chunks) {
      for await (const chunk of chunks) {
        yield chunk;
        done += chunk.length;
        onProgress(done, total);
      }
    },
    createWriteStream(part, { flags: 'a', flush: true }),
  );
  await rename(part, target);
  await rm(tagFile);
}
