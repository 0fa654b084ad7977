import { type NewsExample, newsExampleSchema } from '../../domain/news-risk.ts';
import { RISK_HEAD } from '../../tools/news-risk/risk-head.ts';
import { type SignalTraining, type SignalTrainOptions, trainSignal } from './signal-training.ts';

/** Fits a head for fake-news risk to labelled news, for the `riskHead` setting. */
export function trainRisk(examples: Iterable<NewsExample>, options: SignalTrainOptions): Promise<SignalTraining> {
  return trainSignal(
    {
      kind: RISK_HEAD,
      example: newsExampleSchema,
      async learn(parsed, { settings: { embedder: model }, encoders, ...rest }) {
        const { weights: encoder, readStates } = await encoders.open(model, 'embedding');
        return (await import('./fit-risk.ts')).fitRisk(parsed, { model, encoder, readStates, ...rest });
      },
    },
    examples,
    options,
  );
}
