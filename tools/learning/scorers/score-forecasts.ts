import { calibrationError } from './calibration.ts';
import { accuracy, auc, f1 } from './detection.ts';
import { type Placed, type Scores, score } from './scores.ts';

/** A probability that a record is faulty: fake news, or a picture that does not fit. */
export interface Forecast extends Placed {
  faulty: boolean;
  risk: number;
}

type Decided = Forecast & { flagged: boolean };

function macroF1(records: readonly Decided[]): number | null {
  const flipped = records.map(({ faulty, flagged }) => ({ faulty: !faulty, flagged: !flagged }));
  const [ofFaulty, ofClean] = [f1(records), f1(flipped)];
  return ofFaulty === null || ofClean === null ? null : (ofFaulty + ofClean) / 2;
}

export function scoreForecasts(forecasts: Forecast[]): Scores {
  const records = forecasts.map((forecast) => ({ ...forecast, flagged: forecast.risk > 0.5 }));
  const ece = (some: readonly Decided[]) =>
    calibrationError(some.map(({ risk, faulty }) => ({ probability: risk, holds: faulty })));
  return score(records, { macroF1, accuracy, auc, ece }, { macroF1 });
}
