import type { Schedule } from './descend.ts';
import type { HeadShape, Recipe } from './train-head.ts';

const HIDDEN = 64;

/** English is read to half the model's depth. The multilingual model needs more layers to get past the language. */
export function shapeFor(language: string, encoder: string): HeadShape {
  return language === 'en'
    ? { encoder, language, layers: [3, 6], hidden: HIDDEN, thresholds: { likely: 0.52, sure: 0.85 } }
    : { encoder, language, layers: [5, 8], hidden: HIDDEN, thresholds: { likely: 0.6, sure: 0.9 } };
}

export const FROM_SCRATCH: Recipe = {
  tagger: { epochs: 5, batch: 32, rate: 1.5e-3, weightDecay: 0.3, dropout: 0.4, plainShare: 0.5 },
  classifier: { epochs: 12, batch: 64, rate: 1e-3, weightDecay: 1, dropout: 0.65 },
  seed: 1,
};

/** Enough steps for a small set to be learned at all. */
const LEAST_STEPS = 60;
const MOST_EPOCHS = 40;

/** For a user's data. Going on from a shipped head takes smaller steps, so that it keeps what it knows. */
export function recipeFor(data: {
  sentences: number;
  spans: number;
  goesOn: boolean;
  epochs?: number | undefined;
}): Recipe {
  const adapt = <Own extends Schedule>(schedule: Own, examples: number): Own => {
    const needed = Math.ceil(LEAST_STEPS / Math.ceil(examples / schedule.batch));
    const epochs = data.epochs ?? Math.min(MOST_EPOCHS, Math.max(schedule.epochs, needed));
    return { ...schedule, epochs, rate: schedule.rate * (data.goesOn ? 0.3 : 1) };
  };
  const { tagger, classifier, seed } = FROM_SCRATCH;
  return { tagger: adapt(tagger, data.sentences), classifier: adapt(classifier, data.spans), seed };
}
