import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { unreadable } from './entry.ts';

export const NOT_TEXT = 'Binary, or text in another encoding. Save it as UTF-8 text.';

/** Null when the bytes are not text in that encoding. */
export function decode(bytes: Uint8Array, encoding: string = getBOMEncoding(bytes) ?? 'utf-8'): string | null {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

/** Recodes a stream whose byte-order mark names UTF-16. Any other passes as it is. */
export async function* toUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}

/** The text of a stream, a piece at a time. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const next = (chunk?: Buffer) => {
    try {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      if (!text.includes('\0')) return text;
    } catch {}
    throw unreadable(NOT_TEXT);
  };
  for await (const chunk of toUtf8(chunks)) yield next(chunk);
  yield next();
}
