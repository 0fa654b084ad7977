import { softmax } from './softmax.ts';

/**
 * What a linear-chain CRF expects of a sequence, by the forward-backward algorithm. `emissions` holds a score for each
 * position and tag. `transitions` is square, from by to, with one more tag that stands for either end of the sequence.
 */
export function expectTags(emissions: ArrayLike<number>[], transitions: Float32Array) {
  const size = Math.sqrt(transitions.length);
  const edge = Array.from({ length: size }, (_, tag) => Number(tag === size - 1));
  const potentials = [edge, ...emissions.map((scores) => [...softmax(scores), 0]), edge];
  const steps = Array.from(transitions, Math.exp);

  // Each position is scaled to a sum of 1, so that a long sequence does not underflow.
  const forward = [edge];
  const totals = [1];
  for (const potential of potentials.slice(1)) {
    const before = forward.at(-1) as number[];
    const shares = potential.map(
      (own, to) => own * before.reduce((sum, share, from) => sum + share * (steps[from * size + to] as number), 0),
    );
    const total = shares.reduce((sum, share) => sum + share);
    forward.push(shares.map((share) => share / total));
    totals.push(total);
  }

  /** How often each transition is taken. */
  const taken = new Float64Array(transitions.length);
  /** For each position, the probability of each tag. */
  const marginals: number[][] = [];
  let backward = edge;
  for (let at = emissions.length; at >= 0; at--) {
    const [shares, next, total] = [forward[at], potentials[at + 1], totals[at + 1]] as [number[], number[], number];
    const after = backward;
    backward = shares.map((share, from) =>
      next.reduce((sum, own, to) => {
        const path = ((steps[from * size + to] as number) * own * (after[to] as number)) / total;
        taken[from * size + to] = (taken[from * size + to] as number) + share * path;
        return sum + path;
      }, 0),
    );
    if (at) marginals[at - 1] = shares.slice(0, -1).map((share, tag) => share * (backward[tag] as number));
  }
  return { marginals, taken };
}
