import { compare, dense, evenRanges, hidden, join, normalise } from '../learning/network/layers.ts';
import { convolve, project } from '../learning/network/sequences.ts';
import { type Result, stack, type Tape } from '../learning/network/tape.ts';
import { standardise } from '../learning/standardise.ts';
import type { PictureHead } from './picture-head.ts';
import type { Pairing } from './read-pairs.ts';

const TOKEN_WIDTH = 32;
const WINDOWS = [3, 4];
const FILTERS = 16;
const WIDTH = 16;
const DROPOUT = 0.5;

/**
 * SAFE: TextCNNs over the text and the caption, a classifier over both, and the cosine between them. Each side of the
 * cosine also holds the embedder's own vector, so that it means something before any training.
 */
export async function runSafe(
  tape: Tape,
  batch: Pairing[],
  { branches, summarySpread }: Pick<PictureHead, 'branches' | 'summarySpread'>,
) {
  const text = await readWords('text');
  const caption = await readWords('caption');
  const seen = [caption];
  if (branches === 'all') {
    seen.push(
      await hidden(
        tape,
        'picture',
        stack(batch.map(({ summary }) => standardise(summary, summarySpread))),
        WIDTH,
        DROPOUT,
      ),
    );
  }
  const picture = join(tape, seen);
  const [left, right] = [await embed('text', text), await embed('caption', picture)];
  return {
    logit: await dense(tape, 'mismatch', branches === 'none' ? text : join(tape, [text, picture]), 1),
    cosine: compare(tape, left, right, evenRanges(batch.length, 1), 1),
  };

  async function readWords(side: 'text' | 'caption'): Promise<Result> {
    const texts = batch.map((pairing) => pairing[side]);
    const tokens = await project(tape, `${side} tokens`, texts, { width: TOKEN_WIDTH, dropout: DROPOUT });
    const windows: Result[] = [];
    for (const window of WINDOWS)
      windows.push(await convolve(tape, `${side} window ${window}`, tokens, window, FILTERS));
    return hidden(tape, side, join(tape, windows), WIDTH, DROPOUT);
  }

  async function embed(side: 'text' | 'caption', learned: Result): Promise<Result> {
    const vectors = stack(batch.map((pairing) => pairing[side].vector));
    return normalise(tape, join(tape, [vectors, await dense(tape, `${side} similarity`, learned, WIDTH)]));
  }
}
