import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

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
