import { FactmendError } from '../domain/errors.ts';
import type { Found, MarkedText } from '../domain/manipulation.ts';
import { findTechnique } from '../domain/techniques.ts';
import type { Range } from '../domain/text.ts';
import { type Estimates, estimate } from '../tools/learning/scorers/estimate.ts';
import { countSpans, MANIPULATION_METRICS } from '../tools/learning/scorers/score-manipulation.ts';
import { mapFew, type RunOptions } from './run-requests.ts';

export interface ManipulationEvaluation {
  texts: number;
  spans: number;
  metrics: Estimates;
}

/** With `spans`, it names their techniques. */
export type ScreenMarked = (text: MarkedText, spans?: Range[]) => Promise<Found[] | null>;

/** Screens each text, then has the marked spans named, and compares both with the marks. */
export async function measureManipulation(
  texts: MarkedText[],
  screen: ScreenMarked,
  options: Omit<RunOptions, 'run'> = {},
): Promise<ManipulationEvaluation> {
  async function count(text: MarkedText) {
    const { spans, language, group } = text;
    const found = await screen(text);
    if (!found)
      throw new FactmendError('invalid-input', `No manipulation head fits the language "${language}" and its model.`);
    const named = spans.length
      ? await screen(
          text,
          spans.map(({ start, end }) => ({ start, end })),
        )
      : [];
    const marks = spans.map((span) => ({ ...span, group: findTechnique(span.technique, language)?.group ?? '' }));
    return { group, ...countSpans(marks, found, named ?? []) };
  }
  const counts = await mapFew(texts, count, options);
  return {
    texts: texts.length,
    spans: texts.flatMap(({ spans }) => spans).length,
    metrics: estimate(counts, MANIPULATION_METRICS),
  };
}
