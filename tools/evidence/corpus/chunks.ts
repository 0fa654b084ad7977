import type { Origin, Passage } from '../../../domain/evidence.ts';
import { indexTerms } from './index-terms.ts';
import type { PassageWords } from './split-document.ts';

/** In UTF-8 bytes, which even out the scripts. A sentence alone often lacks its subject, so a few are indexed as one. */
const CHUNK_BYTES = 600;

export function toChunks(passages: PassageWords[]): PassageWords[][] {
  const chunks: PassageWords[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const passage of passages) {
    const bytes = Buffer.byteLength(passage.text);
    if (size + bytes > CHUNK_BYTES) {
      chunks.push([]);
      size = 0;
    }
    chunks.at(-1)?.push(passage);
    size += bytes;
  }
  return chunks;
}

/** Those of its title and headings too. */
export function termsOfChunk(chunk: PassageWords[], title: string | undefined, language: string): string[] {
  const headings = new Set(chunk.map(({ heading }) => heading));
  return indexTerms([title ?? '', ...headings, ...chunk.map(({ text }) => text)].join('\n'), language);
}

/** Most passages read as they are quoted, under the heading of the one before, and are stored as one string. */
export function pack(chunk: PassageWords[]): string {
  const rows = chunk.map(({ quote, text, heading }, at) =>
    text === quote && heading === (chunk[at - 1]?.heading ?? '') ? quote : [quote, text === quote ? '' : text, heading],
  );
  return JSON.stringify(rows);
}

export function unpack(body: string, first: number, origin: Origin, language: string): Passage[] {
  let heading = '';
  return (JSON.parse(body) as (string | [string, string, string])[]).map((row, at) => {
    const [quote, text, own] = typeof row === 'string' ? [row, '', heading] : row;
    heading = own;
    return { origin, language, position: first + at, quote, text: text || quote, heading };
  });
}
