import { blend, compare, dense, evenRanges, hidden, join, reshape } from '../learning/network/layers.ts';
import { convolve, project, recur } from '../learning/network/sequences.ts';
import { type Result, stack, type Tape, type Value } from '../learning/network/tape.ts';
import { CUE_NAMES } from './cues.ts';
import type { News } from './describe-news.ts';

export interface Input {
  news: News;
  /** The `vector` of its place in the news spaces. */
  place: Float32Array;
  /** Undefined when it is not known. */
  domain: number | undefined;
}

export interface Shape {
  domains: number;
  /** False weighs every expert the same, to measure what the gates add. */
  gated: boolean;
}

const TOKEN_WIDTH = 48;
/** Of every expert's answer. */
const WIDTH = 24;
const WINDOWS = [1, 2, 3, 5];
const CUE_EXPERTS = 2;
const DOMAIN_WIDTH = 16;
const HIDDEN = 48;
const DROPOUT = 0.2;

/** CFPFND: experts on text, emotion and style read one another by cross-attention, and three gates weigh them. */
export async function runExperts(tape: Tape, batch: Input[], { domains, gated }: Shape) {
  const news = batch.map((input) => input.news);
  const text = await project(tape, 'tokens', news, { width: TOKEN_WIDTH, dropout: DROPOUT });
  const windows: Result[] = [];
  for (const window of WINDOWS) windows.push(await convolve(tape, `window ${window}`, text, window, WIDTH));
  const phrases = join(tape, windows);
  const forwards = await recur(tape, 'forwards', text, 1, WIDTH);
  const meaning = join(tape, [forwards, await recur(tape, 'backwards', text, -1, WIDTH)]);
  const wording = join(tape, [phrases, meaning]);

  const cuesFrom = (start: number, end?: number): Result => {
    const cues = stack(news.map(({ cues }) => cues.subarray(start, end)));
    return { ...cues, slope: new Float32Array(cues.data.length) };
  };
  const cues = { emotion: cuesFrom(0, CUE_NAMES.emotion.length), style: cuesFrom(CUE_NAMES.emotion.length) };
  const emotion = await hidden(tape, 'emotion', cues.emotion, CUE_EXPERTS * WIDTH);
  const style = await hidden(tape, 'style', cues.style, CUE_EXPERTS * WIDTH);
  const views = {
    text: join(tape, [wording, attend(phrases, meaning), attend(meaning, phrases)]),
    emotion: join(tape, [emotion, attend(emotion, wording), attend(wording, emotion)]),
    style: join(tape, [style, attend(style, wording), attend(wording, style)]),
  };

  const gateState = gated ? await hidden(tape, 'gates', await readGateInputs(), HIDDEN) : undefined;
  const fused: Value[] = [];
  for (const [name, view] of Object.entries(views)) {
    const count = view.columns / WIDTH;
    const scores = gateState
      ? await dense(tape, `${name} gate`, gateState, count)
      : tape.note(batch.length, count, new Float32Array(batch.length * count), () => {});
    fused.push(blend(tape, scores, reshape(view, WIDTH), evenRanges(batch.length, count)));
  }
  const features = join(tape, fused);
  return {
    fake: await dense(tape, 'fake', await hidden(tape, 'fake hidden', features, HIDDEN, DROPOUT), 1),
    domain: await dense(tape, 'domain', await hidden(tape, 'domain hidden', features, HIDDEN), domains),
    inputs: { tokens: text.tokens, ...cues },
  };

  /** For each of one kind's experts, the other kind's answers, weighted by how well they match its own. */
  function attend(queries: Result, others: Result): Result {
    const keys = reshape(others, WIDTH);
    const ranges = evenRanges(batch.length, others.columns / WIDTH, queries.columns / WIDTH);
    const scores = compare(tape, reshape(queries, WIDTH), keys, ranges, WIDTH ** -0.5);
    return reshape(blend(tape, scores, keys, ranges), queries.columns);
  }

  async function readGateInputs(): Promise<Value> {
    const sentence = blend(tape, await dense(tape, 'attention', text.tokens, 1), text.tokens, text.ranges);
    const named = stack(batch.map(({ domain }) => Array.from({ length: domains }, (_, at) => Number(at === domain))));
    const places = stack(batch.map(({ place }) => place));
    return join(tape, [sentence, await dense(tape, 'domain vectors', named, DOMAIN_WIDTH), places]);
  }
}
