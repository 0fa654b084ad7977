import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-web';
import { Tokenizer } from 'tokenizers';
import { type Look, PICTURE_SIDE } from '../../domain/pictures.ts';
import { CAPTION_PROMPT } from '../../prompts/caption.ts';
import { concat } from '../learning/vectors.ts';
import { GRAPH_FILE, VISION_GRAPH_FILE } from './models/layout.ts';
import { readCaptionConfig } from './models/model-config.ts';
import type { ModelFiles } from './models/model-store.ts';
import { createSession, type Runtime } from './runtime.ts';

const MAX_CAPTION_TOKENS = 24;
/** What a text says of its picture, it says early. */
const MAX_TEXT_TOKENS = 48;
const GREY = 128;
const NOTHING = new Float32Array();

/** The decoder's keys and values so far, and its log-probabilities for what follows. */
interface Context {
  past: Float32Array;
  scores: Float32Array;
}

/** Loads a SmolVLM model. Running it blocks the event loop, so this is for the inference process. */
export async function openCaptioner(files: ModelFiles, runtime: Runtime, threads: number): Promise<Look> {
  const config = readCaptionConfig(files.config);
  const { hidden_size: width, num_hidden_layers: layers, num_key_value_heads: groups, head_dim } = config.text_config;
  const vision = await createSession(join(files.graph, VISION_GRAPH_FILE), runtime, { intraOpNumThreads: threads });
  const decoder = await createSession(join(files.graph, GRAPH_FILE), runtime, { intraOpNumThreads: threads });
  const tokenizer = Tokenizer.fromFile(files.tokenizer);
  const idsOf = async (text: string) => (await tokenizer.encode(text, null, { addSpecialTokens: false })).getIds();
  const [end] = await idsOf(CAPTION_PROMPT.end);
  const opening = await read(NOTHING, await idsOf(CAPTION_PROMPT.before));
  let blank: Promise<Context> | undefined;

  async function run(
    session: InferenceSession,
    inputs: Record<string, { data: Float32Array | Int32Array | Uint8Array; shape: number[] }>,
  ) {
    const tensors = Object.entries(inputs).map(([name, { data, shape }]) => [
      name,
      new runtime.ort.Tensor(data as Float32Array, shape),
    ]);
    const outputs = await session.run(Object.fromEntries(tensors));
    return (name: string) => outputs[name]?.data as Float32Array;
  }

  /** It scores what follows each of the last `scored` tokens. */
  async function read(
    past: Float32Array,
    ids: number[],
    picture: Float32Array = NOTHING,
    scored = 1,
  ): Promise<Context> {
    const rows = picture.length / width;
    const wanted = Int32Array.from({ length: scored }, (_, at) => rows + ids.length - scored + at);
    const output = await run(decoder, {
      input_ids: { data: Int32Array.from(ids), shape: [ids.length] },
      picture: { data: picture, shape: [rows, width] },
      past: { data: past, shape: [past.length / (layers * 2 * groups * head_dim), layers, 2 * groups, head_dim] },
      wanted: { data: wanted, shape: [scored] },
    });
    return { past: concat(past, output('present')), scores: output('scores') };
  }

  async function see(pixels: Uint8Array) {
    const output = await run(vision, { pixels: { data: pixels, shape: [PICTURE_SIDE, PICTURE_SIDE, 3] } });
    const context = await read(opening.past, await idsOf(CAPTION_PROMPT.after), output('picture'));
    return { ...context, summary: output('summary') };
  }

  /** Greedily, to the end of the first sentence. */
  async function write(context: Context): Promise<string> {
    const ids: number[] = [];
    for (let { past, scores } = context; ; { past, scores } = await read(past, ids.slice(-1))) {
      const next = scores.reduce((best, score, id) => (score > (scores[best] as number) ? id : best), 0);
      ids.push(next);
      const caption = (await tokenizer.decode(ids, true)).trim();
      if (next === end || /\p{Ll}{3}\.$/u.test(caption)) return caption;
      if (ids.length === MAX_CAPTION_TOKENS) return `${caption}…`;
    }
  }

  /** The log-probability of each token but the first, whose likelihood says only how captions begin. */
  async function weigh({ past }: Context, ids: number[]): Promise<Float32Array> {
    if (ids.length < 2) return NOTHING;
    const { scores } = await read(past, ids.slice(0, -1), NOTHING, ids.length - 1);
    const vocabulary = scores.length / (ids.length - 1);
    return Float32Array.from(ids.slice(1), (id, at) => scores[at * vocabulary + id] as number);
  }

  return async (pixels, texts) => {
    const context = await see(pixels);
    const gains: Float32Array[] = [];
    for (const text of texts) {
      blank ??= see(new Uint8Array(pixels.length).fill(GREY));
      // Text that spells a control token must not act as one.
      const ids = (await idsOf(` ${text.replaceAll('<', '< ')}`)).slice(0, MAX_TEXT_TOKENS);
      const usual = await weigh(await blank, ids);
      gains.push((await weigh(context, ids)).map((score, at) => score - (usual[at] as number)));
    }
    return { caption: await write(context), summary: context.summary, gains };
  };
}
