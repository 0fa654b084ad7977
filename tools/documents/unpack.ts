import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { oversized, unreadable } from './entry.ts';

type Chunks = AsyncIterable<Buffer>;

/** Text packs 3 to 10 times, and a wiki's full history about 20. A stretch may run ahead of the ratio by `slack`. */
const EXPANSION = { ratio: 200, slack: 50e6 };

/** Streams a gzip or bzip2 file of any size, unless it expands as no document does. */
export async function* unpack(packed: Chunks, compression: string, slack = EXPANSION.slack): AsyncGenerator<Buffer> {
  const { ratio } = EXPANSION;
  let allowed = slack;
  async function* counted() {
    for await (const chunk of packed) {
      allowed = Math.min(slack, allowed + ratio * chunk.length);
      yield chunk;
    }
  }
  function spend(chunk: Buffer): Buffer {
    allowed -= chunk.length;
    if (allowed >= 0) return chunk;
    throw oversized(`It expands to over ${ratio} times its size. If that is meant, unpack it first.`);
  }
  try {
    yield* (compression === 'gz' ? gunzip : bunzip)(counted(), spend);
  } catch (error) {
    if (error instanceof FactmendError || (error as NodeJS.ErrnoException).syscall) throw error;
    throw unreadable(
      `Not a ${compression} file, or a damaged one (${messageOf(error)}). Fetch or pack it again.`,
      error,
    );
  }
}

async function* gunzip(packed: Chunks, spend: (chunk: Buffer) => Buffer): AsyncGenerator<Buffer> {
  const input = Readable.from(packed, { objectMode: false });
  for await (const chunk of pipeline(input, createGunzip({ chunkSize: 1 << 16 }), () => {})) yield spend(chunk);
}

/** Piped, this decoder would unpack all that it holds, however much that is. Only a listener that throws stops it. */
async function* bunzip(packed: Chunks, spend: (chunk: Buffer) => Buffer): AsyncGenerator<Buffer> {
  const decoder = (await import('unbzip2-stream')).default();
  const ready: Buffer[] = [];
  let failure: unknown;
  decoder.on('data', (block: Buffer) => ready.push(spend(block))).on('error', (error: unknown) => (failure = error));
  for await (const chunk of packed) {
    decoder.write(chunk);
    if (failure) throw failure;
    yield* ready.splice(0);
  }
  decoder.end();
  if (failure) throw failure;
  yield* ready;
}
