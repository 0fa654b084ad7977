import type { Turn } from '../../domain/chat.ts';
import type { Refutation } from '../../domain/stream.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { overlaps } from '../text/ranges.ts';
import { findWords } from '../text/words.ts';
import { endsTerm, follows, operandsOf } from './work-out.ts';

/** With one of these, a sentence gives a result or a denial, and not what its evidence states. */
export const RECKONS =
  /\b(?:total|altogether|in all|together|both|left|(?:that|which) leaves|remaining|more|less|extra|another|other|sav(?:e|es|ed|ing)|so|then|would|instead|including|plus|half|difference|comes? to|works? out|not|no|never)\b|n['’]t\b|['’]d\b/gi;
/** A sentence restates a passage when this share of its words is there. */
const RESTATED = 0.6;

/**
 * Tells whether a value that differs from the evidence's may yet follow from it. A support agent adds up fees, takes a
 * delay into account and counts days, and the judge reads each such result as a contradiction.
 */
export function createReckoner(turns: Turn[], hasRecords = true): (refutation: Refutation) => boolean {
  return ({ statement, language, paragraph, swaps }) => {
    const valuesIn = (text: string) => findQuantities(text, language);
    const own = valuesIn(statement);
    const [likeliest] = swaps;
    const held = likeliest?.passage.toLowerCase() ?? '';
    const isNew = (cue: string) => !new RegExp(`\\b${cue}\\b`).test(held);
    if ((likeliest || hasRecords) && statement.toLowerCase().match(RECKONS)?.some(isNew)) return true;

    const { dialogue, context } = operandsOf(turns, paragraph, language);
    return swaps.some(({ passage, value, ...range }) => {
      const [claimed, anchor] = [own.find((one) => overlaps(one, range)), valuesIn(value)[0]];
      if (!claimed || !anchor) return false;
      const terms = new Set(findWords(passage, language).map(({ term }) => term));
      const words = findWords(statement, language).filter((word) => word.content && !overlaps(word, claimed));
      const restates = words.filter(({ term }) => terms.has(term)).length >= RESTATED * words.length;
      const said = dialogue.filter((one) => one.value !== claimed.value);
      return (
        endsTerm(claimed, anchor, [...said, ...context]) || follows(claimed, anchor, said, restates ? [] : context)
      );
    });
  };
}
