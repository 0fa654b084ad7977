import { STATE_SCALE, type TokenStates } from '../../../domain/encoder.ts';
import type { Range } from '../../../domain/text.ts';
import { addScaled, sigmoid } from '../vectors.ts';
import { dense } from './layers.ts';
import type { Result, Tape } from './tape.ts';

/** The tokens of several texts, a row each, and the rows of each text. */
export interface Sequences {
  tokens: Result;
  ranges: Range[];
}

/** Narrows the encoder's states, which keeps all that follows cheap. Training hides some channels of each text. */
export async function project(
  tape: Tape,
  name: string,
  texts: TokenStates[],
  { width, dropout }: { width: number; dropout: number },
): Promise<Sequences> {
  let rows = 0;
  const ranges = texts.map(({ tokens }) => {
    rows += tokens.length;
    return { start: rows - tokens.length, end: rows };
  });
  const columns = texts.reduce((sum, { states }) => sum + states.length, 0) / rows;
  const data = new Float32Array(rows * columns);
  const factors = new Float32Array(columns).fill(1 / STATE_SCALE);
  let to = 0;
  for (const { states } of texts) {
    for (let at = 0; tape.random && at < columns; at++) {
      factors[at] = tape.random() < dropout ? 0 : 1 / (STATE_SCALE * (1 - dropout));
    }
    for (let from = 0; from < states.length; ) {
      for (let at = 0; at < columns; at++) data[to++] = (states[from++] as number) * (factors[at] as number);
    }
  }
  return { tokens: await dense(tape, name, { rows, columns, data }, width), ranges };
}

/** A TextCNN of one window: each filter's strongest answer anywhere in a text, or 0. */
export async function convolve(tape: Tape, name: string, text: Sequences, window: number, filters: number) {
  const taps = await dense(tape, name, text.tokens, window * filters);
  const data = new Float32Array(text.ranges.length * filters);
  const winners = new Int32Array(data.length);
  const sums = new Float32Array(filters);
  const placeOf = (row: number, tap: number) => (row + tap) * taps.columns + tap * filters;
  for (const [at, { start, end }] of text.ranges.entries()) {
    for (let row = start; row < end; row++) {
      sums.fill(0);
      for (let tap = 0; tap < window && row + tap < end; tap++)
        addScaled(sums, taps.data, 1, 0, placeOf(row, tap), filters);
      for (let filter = 0, to = at * filters; filter < filters; filter++, to++) {
        if ((sums[filter] as number) <= (data[to] as number)) continue;
        data[to] = sums[filter] as number;
        winners[to] = row;
      }
    }
  }
  return tape.note(text.ranges.length, filters, data, (slope) => {
    for (const [at, row] of winners.entries()) {
      const { end } = text.ranges[Math.floor(at / filters)] as Range;
      for (let tap = 0; data[at] && tap < window && row + tap < end; tap++) {
        (taps.slope[placeOf(row, tap) + (at % filters)] as number) += slope[at] as number;
      }
    }
  });
}

/**
 * A TextRNN in one direction: the mean of its states. Its cell is a minimal GRU, whose gate reads the token alone, so
 * that all its products are made in one call.
 */
export async function recur(tape: Tape, name: string, text: Sequences, direction: 1 | -1, units: number) {
  const gates = await dense(tape, `${name} gate`, text.tokens, units);
  const proposals = await dense(tape, name, text.tokens, units);
  const opened = new Float32Array(gates.data.length);
  const changes = new Float32Array(gates.data.length);
  const data = new Float32Array(text.ranges.length * units);
  const stride = direction * units;
  const eachUnit = (visit: (output: number, first: number, length: number) => void) => {
    for (const [at, { start, end }] of text.ranges.entries()) {
      const first = (direction > 0 ? start : end - 1) * units;
      for (let unit = 0; unit < units; unit++) visit(at * units + unit, first + unit, end - start);
    }
  };
  eachUnit((output, first, length) => {
    let [state, sum] = [0, 0];
    for (let step = 0, at = first; step < length; step++, at += stride) {
      const [open, change] = [sigmoid(gates.data[at] as number), Math.max(0, proposals.data[at] as number) - state];
      opened[at] = open;
      changes[at] = change;
      state += open * change;
      sum += state;
    }
    data[output] = sum / length;
  });
  return tape.note(text.ranges.length, units, data, (slope) =>
    eachUnit((output, first, length) => {
      let carried = 0;
      for (let step = 0, at = first + (length - 1) * stride; step < length; step++, at -= stride) {
        const open = opened[at] as number;
        carried += (slope[output] as number) / length;
        gates.slope[at] = carried * (changes[at] as number) * open * (1 - open);
        proposals.slope[at] = (proposals.data[at] as number) > 0 ? carried * open : 0;
        carried *= 1 - open;
      }
    }),
  );
}
