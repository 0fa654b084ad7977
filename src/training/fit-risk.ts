import type { NewsExample } from '../../domain/news-risk.ts';
import { scoreForecasts } from '../../tools/learning/scorers/score-forecasts.ts';
import { assessNews } from '../../tools/news-risk/assess-news.ts';
import { readNews } from '../../tools/news-risk/read-news.ts';
import { type RiskOptions, trainRiskHead } from '../../tools/news-risk/train-risk-head.ts';
import { readWhole } from '../../tools/text/read-opening.ts';
import { mapFew } from '../run-requests.ts';
import { holdOutGroups } from './hold-out-groups.ts';
import type { SignalProgress } from './signal-training.ts';

const HELD_OUT_SHARE = 0.1;

type FitOptions = Omit<RiskOptions, 'onStep'> & SignalProgress;

export async function encodeNews(examples: NewsExample[], { readStates, signal, onStep }: FitOptions) {
  const readable = examples
    .map((example) => ({ ...example, text: readNews(example), wholeLength: readWhole(example).length }))
    .filter(({ text }) => /\p{L}/u.test(text))
    .map((example) => ({ ...example, group: example.group ?? example.text.toLowerCase() }));
  const { training, heldOut } = holdOutGroups(readable, HELD_OUT_SHARE, ['real', 'fake']);
  const encoded = await mapFew(
    [...training, ...heldOut],
    async (example) => ({ ...example, ...(await readStates(example.text)) }),
    { signal, onStep: (done, total) => onStep?.(done, total, 'read') },
  );
  return { training: encoded.slice(0, training.length), heldOut: encoded.slice(training.length) };
}

/** Trains a head on most of the examples, and calibrates and scores it on the rest. */
export async function fitRisk(examples: NewsExample[], options: FitOptions) {
  const { onStep } = options;
  const { training, heldOut } = await encodeNews(examples, options);
  const head = await trainRiskHead(training, heldOut, { ...options, onStep: (...step) => onStep?.(...step, 'fit') });

  const forecasts = [];
  for (const example of heldOut.filter(({ label }) => label !== 'other')) {
    const { probability } = await assessNews(head, example);
    forecasts.push({
      group: example.group,
      class: example.domain,
      faulty: example.label === 'fake',
      risk: probability,
    });
  }
  const scores = { records: forecasts.length, ...scoreForecasts(forecasts) };
  return { head, learnedFrom: training.length, heldOut: scores };
}
