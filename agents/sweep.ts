import type { Passage } from '../domain/evidence.ts';
import { frameEach } from '../tools/judging/frame-claim.ts';
import { type Argument, type JudgeOptions, readFrame } from './judge.ts';

/** About 12,000 characters, and a second of work. */
const MAX_PREMISES = 10;
const MAY_SUPPORT = 0.5;

/**
 * Whether some passage that was not chosen for a statement may support it in other words. Undefined when there are too
 * many to read.
 */
export async function sweep({ frame }: Argument, all: Passage[], options: JudgeOptions): Promise<boolean | undefined> {
  const read = new Set(frame.chosen.map(({ quote }) => quote));
  const frames = [];
  for (const next of frameEach(
    frame,
    all.filter(({ quote }) => !read.has(quote)),
  )) {
    if (frames.push(next) > MAX_PREMISES) return undefined;
  }
  const judgements = await Promise.all(frames.map((one) => readFrame(one, options)));
  return judgements.some(({ supported }) => supported >= MAY_SUPPORT);
}
