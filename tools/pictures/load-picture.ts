import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { PICTURE_LIMITS } from '../../domain/pictures.ts';
import { readBody } from '../evidence/network/read-body.ts';
import type { DownloadOptions } from '../evidence/web/download-page.ts';
import { decodePicture } from './decode-picture.ts';

export interface PictureAccess {
  /** Whether a path may be read. False for a request from another program. */
  files: boolean;
  download: DownloadOptions;
  signal?: AbortSignal | undefined;
}

const DATA_URL = /^data:[^,]{0,200};base64,/i;
const KIND = {
  noun: 'a JPEG, PNG, WebP, GIF or AVIF picture',
  types: [
    ...['jpeg', 'jpg', 'png', 'webp', 'gif', 'avif'].map((format) => `image/${format}`),
    'application/octet-stream',
  ],
};

/** A picture's pixels. `name` says in a message which one is at fault. */
export async function loadPicture(image: string, name: string, access: PictureAccess): Promise<Uint8Array> {
  try {
    const bytes = await readBytes(image, access);
    if (bytes) return await decodePicture(bytes);
    throw new FactmendError('too-large', `It is over ${PICTURE_LIMITS.bytes / 1e6} MB. Scale it down.`);
  } catch (cause) {
    access.signal?.throwIfAborted();
    const code = cause instanceof FactmendError ? cause.code : 'invalid-input';
    const reason = messageOf((cause instanceof TypeError && cause.cause) || cause);
    throw new FactmendError(code, `Cannot read ${name}: ${reason}`, { cause });
  }
}

/** Undefined when there are too many. */
async function readBytes(image: string, { files, download, signal }: PictureAccess): Promise<Buffer | undefined> {
  const maxBytes = PICTURE_LIMITS.bytes;
  const encoded = image.replace(DATA_URL, '');
  if (encoded !== image)
    return Buffer.byteLength(encoded, 'base64') > maxBytes ? undefined : Buffer.from(encoded, 'base64');
  if (/^https?:\/\//i.test(image)) {
    const { downloadPage } = await import('../evidence/web/download-page.ts');
    return Buffer.from((await downloadPage(image, { ...download, kind: { ...KIND, maxBytes } }, signal)).bytes);
  }
  const forms = 'a data: URL, as data:image/jpeg;base64,…, or a public http(s) URL';
  if (!files) throw new Error(`Give ${forms}. A request may name no file here.`);
  const found = await stat(image).catch(() => undefined);
  if (!found?.isFile()) throw new Error(`There is no such file. Check the path, or give ${forms}.`);
  return readBody(createReadStream(image), maxBytes);
}
