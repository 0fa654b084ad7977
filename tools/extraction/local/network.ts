import type { Excerpt, Phrase } from '../../../domain/answerer.ts';
import type { Encoder } from '../../../domain/encoder.ts';
import type { Range } from '../../../domain/text.ts';
import { compare, dense, hidden } from '../../learning/network/layers.ts';
import { type Result, stack, type Tape, type Value } from '../../learning/network/tape.ts';
import { addScaled } from '../../learning/vectors.ts';
import { overlaps } from '../../text/ranges.ts';
import { TAGS } from '../excerpts.ts';

/** What a network is asked about: some ranges of tokens, each in a role of its own, and what exact reading finds. */
export interface Item {
  slots: Range[];
  signals: number[] | Float32Array;
}

/** `class` reads a phrase in its place, and `wording` reads it alone. They err differently. */
export type OptionHead = 'class' | 'wording' | 'pair';

const LAYERS = [6, 9];
const WIDTH = { token: 160, phrase: 64, class: 96, wording: 128, pair: 64 };
const DROPOUT = 0.2;
/** A few channels are huge. */
const LARGEST_STATE = 4;
/** A few signals stand beside over a thousand states, and would be learned last if they were no larger. */
const SIGNAL_SCALE = 3;
/** Meanings are unit vectors, whose numbers are small. */
const MEANING_SCALE = 8;

/** A row for each token: its mean states in the frozen NLI model, its tag and its capitals. */
export async function readTokens({ text, tokens }: Excerpt, encoder: Encoder): Promise<Value> {
  const { tokens: pieces, states } = await encoder.encode({ premise: '', hypothesis: text }, LAYERS);
  const width = (states[0]?.length ?? 0) / Math.max(1, pieces.length);
  const rows = tokens.map((token) => {
    const own = pieces.flatMap((piece, at) => (overlaps(piece, token) ? at : []));
    const signals = [
      ...Array.from(TAGS, (tag) => tag === token.tag),
      ...[/^\p{Lu}/u, /.\p{Lu}/u, /[a-z]/i].map((shape) => shape.test(token.text)),
    ];
    const row = new Float32Array(states.length * width + signals.length);
    for (const [depth, layer] of states.entries()) {
      for (const at of own) addScaled(row, layer, 1 / own.length, depth * width, at * width, width);
    }
    for (let at = 0; at < row.length; at++)
      row[at] = Math.max(-LARGEST_STATE, Math.min(LARGEST_STATE, row[at] as number));
    row.set(
      signals.map((signal) => SIGNAL_SCALE * Number(signal)),
      states.length * width,
    );
    return row;
  });
  return stack(rows);
}

export const narrowTokens = (tape: Tape, tokens: Value) => dense(tape, 'token', tokens, WIDTH.token);

const clip = (start: number, end: number, count: number) => ({ start: Math.max(0, start), end: Math.min(count, end) });

export function phraseItem({ tokens: { start, end }, shape }: Phrase, count: number): Item {
  const length = end - start;
  return {
    slots: [start - 1, start, end - 1, end].map((at) => clip(at, at + 1, count)).concat({ start, end }),
    signals: [
      ...[1, 2, 3, 4].map((words) => length === words),
      Math.log(length) / 2,
      ...['name', 'number', 'date'].map((one) => shape === one),
    ].map(Number),
  };
}

export function wordingItem(embedding: Float32Array): Item {
  return { slots: [], signals: embedding.map((value) => 2 * MEANING_SCALE * value) };
}

/** `all` holds every term of the excerpt. */
export function pairItem({ tokens }: Excerpt, subject: Phrase, object: Phrase, all: Phrase[]): Item {
  const [from, to] = [subject.tokens, object.tokens];
  const between = { start: Math.min(from.end, to.end), end: Math.max(from.start, to.start) };
  const marks = tokens
    .slice(between.start, between.end)
    .map(({ tag }) => tag)
    .join('');
  const passed = all.filter((other) => overlaps(other.tokens, between)).length;
  const near = (start: number, end: number) => clip(start, end, tokens.length);
  const isForward = from.start < to.start;
  const gap = [
    marks.length <= 1,
    marks.length <= 4,
    Math.log(1 + marks.length) / 2,
    passed === 0,
    Math.log(1 + passed),
  ];
  return {
    slots: [
      from,
      to,
      between,
      near(to.start - 3, to.start),
      near(to.end, to.end + 2),
      near(from.start - 2, from.start),
      near(from.end, from.end + 2),
    ],
    signals: [
      isForward,
      ...gap.flatMap((signal) => (isForward ? [signal, 0] : [0, signal])),
      marks.includes('.'),
      /^"?\("?$/.test(marks),
      /^"?[,L]{1,2}"?$/.test(marks),
      all.every(({ start }) => start >= subject.start),
      all.every(({ start }) => start >= object.start),
      Math.log(all.length) / 2,
    ].map(Number),
  };
}

/** A hidden layer over the mean of each slot, projected for its role. A token is projected once, for all items. */
async function readItems(tape: Tape, name: keyof typeof WIDTH, tokens: Value, items: Item[]): Promise<Result> {
  const width = WIDTH[name];
  const roles = await dense(tape, `${name} roles`, tokens, width * (items[0]?.slots.length ?? 0));
  const sums = await dense(tape, `${name} signals`, stack(items.map(({ signals }) => signals)), width);
  const eachToken = (visit: (share: number, itemAt: number, roleAt: number) => void) => {
    for (const [row, { slots }] of items.entries()) {
      for (const [role, { start, end }] of slots.entries()) {
        for (let at = start; at < end; at++) visit(1 / (end - start), row * width, at * roles.columns + role * width);
      }
    }
  };
  const data = sums.data.slice();
  eachToken((share, itemAt, roleAt) => addScaled(data, roles.data, share, itemAt, roleAt, width));
  // One mask for a batch is as good as one for each item, and far cheaper.
  const kept = new Float32Array(width).map(() => (tape.random ? Number(tape.random() >= DROPOUT) / (1 - DROPOUT) : 1));
  for (let at = 0; at < data.length; at++) data[at] = Math.max(0, data[at] as number) * (kept[at % width] as number);
  return tape.note(items.length, width, data, (slope) => {
    for (let at = 0; at < data.length; at++)
      sums.slope[at] = data[at] ? (slope[at] as number) * (kept[at % width] as number) : 0;
    eachToken((share, itemAt, roleAt) => addScaled(roles.slope, sums.slope, share, roleAt, itemAt, width));
  });
}

export async function scorePhrases(tape: Tape, tokens: Value, items: Item[]): Promise<Result> {
  return dense(tape, 'phrase score', await readItems(tape, 'phrase', tokens, items), 1);
}

/**
 * For each item, a score of its own, and how well it suits each meaning in its range. A class or a relation enters only
 * by its meaning, so the network serves ontologies that it has never seen.
 */
export async function scoreOptions(
  tape: Tape,
  name: OptionHead,
  tokens: Value,
  items: Item[],
  { meanings, ranges }: { meanings: Float32Array[]; ranges: Range[] },
): Promise<{ own: Result; options: Result }> {
  const read =
    name === 'wording'
      ? await hidden(tape, name, stack(items.map(({ signals }) => signals)), WIDTH[name], DROPOUT)
      : await readItems(tape, name, tokens, items);
  const keys = await dense(tape, `${name} meaning`, stack(meanings), WIDTH[name]);
  const scale = MEANING_SCALE / Math.sqrt(WIDTH[name]);
  return { own: await dense(tape, `${name} score`, read, 1), options: compare(tape, read, keys, ranges, scale) };
}

/** The chance of each span, when spans may not overlap and each set of them weighs the exponent of its scores' sum. */
export function spanChances(spans: Range[], scores: ArrayLike<number>, count: number): number[] {
  const add = (a: number, b: number) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
  const sweep = (from: (span: Range) => number, to: (span: Range) => number) => {
    const ending = Array.from({ length: count + 1 }, (): number[] => []);
    for (const [at, span] of spans.entries()) ending[to(span)]?.push(at);
    const totals: number[] = [];
    for (const here of ending) {
      const through = here.map((at) => (totals[from(spans[at] as Range)] as number) + (scores[at] as number));
      totals.push(through.reduce(add, totals.at(-1) ?? 0));
    }
    return totals;
  };
  const before = sweep(
    ({ start }) => start,
    ({ end }) => end,
  );
  const after = sweep(
    ({ end }) => count - end,
    ({ start }) => count - start,
  );
  return spans.map(({ start, end }, at) =>
    Math.exp(
      (before[start] as number) + (scores[at] as number) + (after[count - end] as number) - (before[count] as number),
    ),
  );
}
