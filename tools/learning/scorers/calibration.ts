import { ratio, sumOf } from '../../lists/sums.ts';

export interface Forecast {
  probability: number;
  holds: boolean;
}

const BINS = 10;

/** Expected calibration error, over bins of equal width. */
export function calibrationError(forecasts: readonly Forecast[]): number | null {
  const gaps = new Array<number>(BINS).fill(0);
  for (const { probability, holds } of forecasts) {
    const bin = Math.min(BINS - 1, Math.floor(probability * BINS));
    gaps[bin] = (gaps[bin] ?? 0) + probability - Number(holds);
  }
  return ratio(sumOf(gaps, Math.abs), forecasts.length);
}
