import { overLength, type Pair, STATE_SCALE } from '../../domain/encoder.ts';
import { FactmendError } from '../../domain/errors.ts';
import { assembleFactmend } from '../../src/create-factmend.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { loadExtractionHead } from '../../tools/extraction/local/head.ts';
import type { Encoders, LocalEncoder } from '../../tools/inference/encoders.ts';
import { createRandom } from '../../tools/learning/random.ts';
import { SHIPPED_HEADS } from '../../tools/manipulation/shipped-heads.ts';

const WIDTH = { nli: 768, embedder: 384 };
const MAX_TOKENS = 1024;
const TOKEN = /\p{sc=Han}|[\p{L}\p{N}]{1,12}|\S/gu;

const random = createRandom(1);
const NOISE = Float32Array.from({ length: (MAX_TOKENS + 1) * WIDTH.nli }, () => random() - 0.5);

const tokensOf = (text: string) =>
  Array.from(text.slice(0, 12 * MAX_TOKENS).matchAll(TOKEN), ({ 0: token, index }) => {
    return { start: index, end: index + token.length };
  }).slice(0, MAX_TOKENS);
const noiseFor = (text: string, length: number) => NOISE.subarray(text.length % WIDTH.nli).subarray(0, length);

/** A statement is supported when a sentence of the premise has all of its numbers, and otherwise refuted. */
function judge({ premise, hypothesis }: Pair) {
  const numbers = hypothesis.match(/\d+/g) ?? [];
  const holds = premise.split(/[.。]/).some((sentence) => numbers.every((number) => sentence.includes(number)));
  return { entailment: holds ? 0.98 : 0.01, neutral: 0.01, contradiction: holds ? 0.01 : 0.98 };
}

/**
 * The library over models that cost nothing, so that only our own code is timed. `read` counts the characters that
 * real ones would have read. With `passesForShipped`, the heads that need a model's states run too, on noise.
 */
export async function openStandIn(home: string, passesForShipped: boolean) {
  const settings = resolveSettings({ home, resultCache: false, evidence: ['corpus'], answerer: 'none' });
  const { encoder, embedder } = await loadExtractionHead();
  const shipped = { [settings.model]: SHIPPED_HEADS.en.encoder, [settings.multilingualModel]: encoder };
  const counts = { read: 0 };

  function read({ premise, hypothesis }: Pair, layers: readonly number[] = []) {
    counts.read += premise.length + hypothesis.length;
    const tokens = tokensOf(hypothesis);
    return { tokens, states: layers.map(() => noiseFor(hypothesis, tokens.length * WIDTH.nli)) };
  }
  async function embed(text: string) {
    counts.read += text.length;
    return noiseFor(text, WIDTH.embedder).map((value) => value / Math.sqrt(WIDTH.embedder / 12));
  }

  const open = (model: string) => ({
    weights: passesForShipped ? (shipped[model] ?? embedder) : model,
    load: async () => {},
    embed,
    readLayers: async (hypothesis: string, layers: readonly number[]) => read({ premise: '', hypothesis }, layers),
    async encode(pair: Pair, layers?: readonly number[]) {
      const tokenCount = (pair.premise.length + pair.hypothesis.length) >> 2;
      if (tokenCount > MAX_TOKENS) throw new FactmendError('too-large', overLength(tokenCount, MAX_TOKENS));
      return { ...judge(pair), ...read(pair, layers), tokenCount, summary: noiseFor('', WIDTH.nli) };
    },
    async readStates(text: string) {
      const tokens = tokensOf(text);
      const states = Int8Array.from(noiseFor(text, tokens.length * 2 * WIDTH.embedder), (one) => one * STATE_SCALE);
      return { vector: await embed(text), tokens, states };
    },
    async rank(query: string, passage: string) {
      counts.read += query.length + passage.length;
      return query.split(' ').filter((word) => passage.includes(word)).length;
    },
  });
  const models = new Map<string, LocalEncoder>();
  const encoders: Pick<Encoders, 'open' | 'start' | 'close'> = {
    async open(model) {
      if (!models.has(model)) models.set(model, open(model) as unknown as LocalEncoder);
      return models.get(model) as LocalEncoder;
    },
    start() {},
    close() {},
  };
  return { factmend: assembleFactmend(settings, encoders as Encoders), counts };
}
