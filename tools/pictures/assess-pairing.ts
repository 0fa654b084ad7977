import type { Picture } from '../../domain/pictures.ts';
import { createTape, usingWeights } from '../learning/network/tape.ts';
import { dot, sigmoid } from '../learning/vectors.ts';
import { measuresOf } from './measure-pairing.ts';
import type { PictureHead } from './picture-head.ts';
import type { Pairing } from './read-pairs.ts';
import { runSafe } from './run-safe.ts';

/** Of what a head reads, only the embedder's cosine carries over to a language that it was not trained on. */
export async function assessPairing(head: PictureHead, pairing: Pairing, isKnownLanguage: boolean): Promise<Picture> {
  const { logit, cosine } = isKnownLanguage ? await runHead(head, pairing) : runForeign(head, pairing);
  const probability = sigmoid(logit);
  return { caption: pairing.caption.words, similarity: (cosine + 1) / 2, mismatch: probability > 0.5, probability };
}

async function runHead(head: PictureHead, pairing: Pairing) {
  const { network, measures, spread } = head;
  const { logit, cosine } = await runSafe(await createTape(usingWeights(network)), [pairing], head);
  return {
    logit: dot(measures, measuresOf(pairing, spread)) + (logit.data[0] as number),
    cosine: cosine.data[0] as number,
  };
}

function runForeign({ foreign, spread }: PictureHead, pairing: Pairing) {
  return {
    logit: dot(foreign, measuresOf(pairing, spread, 1)),
    cosine: dot(pairing.text.vector, pairing.caption.vector),
  };
}
