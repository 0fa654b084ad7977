import { fitNetwork, type Schedule } from '../learning/network/fit-network.ts';
import type { Tape } from '../learning/network/tape.ts';
import { fitSparseLogistic } from '../learning/sparse-logistic.ts';
import { measureSpread } from '../learning/standardise.ts';
import { dot, sigmoid } from '../learning/vectors.ts';
import { measurePairing, measuresOf } from './measure-pairing.ts';
import type { PictureHead } from './picture-head.ts';
import type { Pairing } from './read-pairs.ts';
import { runSafe } from './run-safe.ts';

export interface LabelledPairing {
  pairing: Pairing;
  label: 'match' | 'mismatch';
}

export interface PictureOptions
  extends Pick<PictureHead, 'model' | 'encoder' | 'captioner' | 'languages'>,
    Pick<Schedule, 'signal' | 'onStep'> {
  epochs?: number | undefined;
  branches?: PictureHead['branches'] | undefined;
}

/** The paper's weights for the two losses. */
const LOSS = { classifier: 0.6, similarity: 0.4 };
const COST = 0.1;

export async function trainPictureHead(examples: LabelledPairing[], options: PictureOptions): Promise<PictureHead> {
  const { model, encoder, captioner, languages, epochs = 6, branches = 'all', signal, onStep } = options;
  const spread = measureSpread(examples.map(({ pairing }) => measurePairing(pairing)));
  const summarySpread = measureSpread(examples.map(({ pairing }) => pairing.summary));
  const labels = examples.map(({ label }) => label === 'mismatch');
  const fitMeasures = (count?: number) => {
    const rows = examples.map(({ pairing }) => ({
      dense: measuresOf(pairing, spread, count),
      hashes: new Uint32Array(),
    }));
    return fitSparseLogistic(rows, labels, 0, COST);
  };
  const measures = branches === 'none' ? fitMeasures().fill(0) : fitMeasures();

  async function addSlopes(tape: Tape, batch: LabelledPairing[]): Promise<void> {
    const pairings = batch.map(({ pairing }) => pairing);
    const { logit, cosine } = await runSafe(tape, pairings, { branches, summarySpread });
    for (const [row, { pairing, label }] of batch.entries()) {
      const truth = Number(label === 'mismatch');
      const probability = sigmoid(dot(measures, measuresOf(pairing, spread)) + (logit.data[row] as number));
      logit.slope[row] = LOSS.classifier * (probability - truth);
      // The cross-entropy with 1 - similarity as the probability of a mismatch.
      const similarity = ((cosine.data[row] as number) + 1) / 2;
      const slope = truth ? 1 / (1.001 - similarity) : -1 / (0.001 + similarity);
      if (branches !== 'none') cosine.slope[row] = (LOSS.similarity * slope) / 2;
    }
  }
  const network = await fitNetwork(examples, addSlopes, {
    epochs,
    rate: 3e-3,
    weightDecay: 0.1,
    seed: 1,
    signal,
    onStep,
  });
  const foreign = fitMeasures(1);
  return {
    kind: 'pictures',
    format: 1,
    model,
    encoder,
    captioner,
    languages,
    branches,
    spread,
    summarySpread,
    measures,
    foreign,
    network,
  };
}
