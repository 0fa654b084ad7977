import type { ReadStates } from '../../domain/encoder.ts';
import type { NewsExample } from '../../domain/news-risk.ts';
import type { Schedule } from '../learning/network/fit-network.ts';
import { fitSparseLogistic } from '../learning/sparse-logistic.ts';
import { measureSpread } from '../learning/standardise.ts';
import { concat } from '../learning/vectors.ts';
import { mainLanguages } from '../text/main-languages.ts';
import { type Assessment, assessNews } from './assess-news.ts';
import { FEELINGS, measureCues } from './cues.ts';
import { describeNews, type EncodedNews } from './describe-news.ts';
import { fitExperts } from './fit-experts.ts';
import { buildSpaces } from './news-spaces.ts';
import type { RiskHead } from './risk-head.ts';

export type EncodedExample = EncodedNews & Pick<NewsExample, 'label' | 'domain'> & { wholeLength: number };

export interface RiskOptions extends Pick<RiskHead, 'model' | 'encoder'>, Pick<Schedule, 'signal' | 'onStep'> {
  readStates: ReadStates;
  epochs?: number | undefined;
  gated?: boolean | undefined;
}

const LINEAR_COST = 4;
const BUCKETS = { linear: 2 ** 17, other: 2 ** 14 };
/** The share of unseen news of the same kind that is given up, to leave unlike text unjudged. */
const GIVEN_UP = { nearness: 0.003, otherness: 0.005 };
const LENGTH = { quantile: 0.998, margin: 1.25 };
/** A small set needs more passes to make this many steps. */
const MIN_EXAMPLES_SEEN = 6000;
const NO_DOMAIN = 'general';

/** `heldOut` only calibrates it: it moves no text across 0.5, and changes no ranking. */
export async function trainRiskHead(training: EncodedExample[], heldOut: EncodedExample[], options: RiskOptions) {
  const { model, encoder, readStates, gated = true, signal, onStep } = options;
  const isNews = ({ label }: EncodedExample) => label !== 'other';
  const examples = training.filter(isNews);
  const anchors = await Promise.all(Object.values(FEELINGS).map((text) => readStates(text)));
  const feelings = concat(...anchors.map(({ vector }) => vector));
  const spread = measureSpread(examples.map(({ text, vector }) => measureCues(text, vector, feelings)));
  const domains = [...new Set(examples.map(({ domain }) => domain ?? NO_DOMAIN))].sort();
  const describe = (example: EncodedExample) => ({
    ...describeNews(example, { feelings, spread }),
    isFake: example.label === 'fake',
    domain: domains.indexOf(example.domain ?? NO_DOMAIN),
  });
  const news = examples.map(describe);
  const rows = news.map(({ row }) => row);
  const others = training.filter((example) => !isNews(example)).map((example) => describe(example).row);
  const isOther = [...rows.map(() => false), ...others.map(() => true)];

  const lengths = examples.map(({ wholeLength }) => wholeLength).sort((a, b) => a - b);
  const spaces = await buildSpaces(news);
  const epochs = options.epochs ?? Math.max(5, Math.ceil(MIN_EXAMPLES_SEEN / news.length));
  const schedule = { epochs, rate: 3e-3, weightDecay: 0.05, seed: 1, signal, onStep };
  const head: RiskHead = {
    kind: 'risk',
    format: 1,
    model,
    encoder,
    languages: mainLanguages(news.map(({ text }) => text)),
    domains,
    gated,
    longest: Math.ceil(LENGTH.margin * (lengths[Math.floor(LENGTH.quantile * lengths.length)] ?? 0)),
    nearness: 0,
    otherness: 0,
    sharpness: 1,
    feelings,
    spread,
    spaces,
    experts: await fitExperts(news, spaces, { domains: domains.length, gated }, schedule),
    linear: fitSparseLogistic(
      rows,
      news.map(({ isFake }) => isFake),
      BUCKETS.linear,
      LINEAR_COST,
    ),
    other: others.length ? fitSparseLogistic([...rows, ...others], isOther, BUCKETS.other, LINEAR_COST) : undefined,
  };
  return calibrate(head, heldOut.filter(isNews));
}

async function calibrate(head: RiskHead, heldOut: EncodedExample[]): Promise<RiskHead> {
  const results: (Pick<Assessment, 'nearness' | 'otherness'> & { margin: number })[] = [];
  for (const example of heldOut) {
    const { logits, nearness, otherness } = await assessNews(head, example);
    results.push({
      nearness,
      otherness,
      margin: (logits.experts + logits.linear) * (example.label === 'fake' ? 1 : -1),
    });
  }
  const lossAt = (sharpness: number) =>
    results.reduce((sum, { margin }) => sum + Math.log1p(Math.exp(-sharpness * margin)), 0);
  // Above 1, a few easy texts would make a head sure of everything.
  const [sharpness = 1] = Array.from({ length: 20 }, (_, at) => (at + 1) / 20).sort((a, b) => lossAt(a) - lossAt(b));
  const nearest = results.map(({ nearness }) => nearness).sort((a, b) => a - b);
  const oddest = results.map(({ otherness }) => otherness).sort((a, b) => b - a);
  // With few texts, the next one may well lie beyond them all.
  const allowance = 1 - 1 / Math.sqrt(results.length + 1);
  return {
    ...head,
    sharpness,
    nearness: allowance * (nearest[Math.floor(GIVEN_UP.nearness * results.length)] ?? 0),
    otherness: allowance * Math.min(0, oddest[Math.floor(GIVEN_UP.otherness * results.length)] ?? 0),
  };
}
