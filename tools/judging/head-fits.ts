import type { Encoder } from '../../domain/encoder.ts';
import { OUTCOMES } from '../../domain/judge.ts';
import { extractFeatures } from './features.ts';
import { harmonise } from './harmonise.ts';
import { type Head, summaryInput, wordWidth } from './head.ts';

const PROBE = {
  statement: 'It fits.',
  premise: 'It fits.',
  language: 'en',
  premiseLanguage: 'en',
  evidenceTerms: [],
  questionTerms: [],
};

/** A head of the wrong shape would not fail: it would give numbers that mean nothing. */
export async function headFits({ layers, hidden, weights }: Head, encoder: Encoder): Promise<boolean> {
  const features = extractFeatures(PROBE, await encoder.encode(harmonise(PROBE), layers));
  return (
    hidden > 0 &&
    hidden % 4 === 0 &&
    weights.word.length === hidden * wordWidth(features) &&
    weights.summary.length === hidden * summaryInput(features).length &&
    weights.suspicion.length === hidden + 1 &&
    weights.verdict.length === OUTCOMES.length * (3 * hidden + 1)
  );
}
