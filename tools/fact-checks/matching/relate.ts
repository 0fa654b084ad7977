import { FactmendError } from '../../../domain/errors.ts';
import type { FactCheck, Relation } from '../../../domain/fact-check.ts';
import { softmax } from '../../learning/softmax.ts';
import { dot } from '../../learning/vectors.ts';
import { compareQuantities } from '../../quantities/compare-quantities.ts';
import { findQuantities } from '../../quantities/find-quantities.ts';
import type { Quantity } from '../../quantities/quantity.ts';
import { findNames } from '../../text/find-names.ts';
import { hasNegation } from '../../text/flip-negation.ts';
import { NEGATIONS } from '../../text/negation-rules.ts';
import { sliceOf } from '../../text/ranges.ts';
import { termsOf, WINDOW } from './entry.ts';
import type { MatchModels } from './ports.ts';
import type { Scored } from './rank-candidates.ts';
import { readDenial } from './read-denial.ts';
import { nearestWindow, type Query } from './read-query.ts';

/** A text and a fact-check's claim, each without its "it is false that". */
export interface Sides {
  text: string;
  claim: string;
  /** One of the two lost such a denial. */
  isTurned: boolean;
}

/** The order of the options that `compare` gives. */
export const CLASSES = ['same', 'opposite', 'related'] as const;

/** Scores: to be related, to be worth the NLI model, and to be a match that the NLI model does not bear out. */
const SCORE = { related: 0.03, compared: 0.1, alone: 0.65 };
/** To name a fact-check of another claim is worse than to call the right one related. */
const SURE = 0.6;

export function sidesOf(query: Query, { entry }: Pick<Scored, 'entry'>): Sides {
  const { claim } = entry.factCheck;
  const [own, theirs] = [readDenial(query.text, claim), readDenial(claim)];
  const text = query.windows.length > 1 ? nearestWindow(query, entry.terms) : own.core;
  return { text, claim: theirs.core.slice(0, WINDOW), isTurned: own.isDenied !== theirs.isDenied };
}

export function isWordForWord({ text, claim }: Omit<Sides, 'isTurned'>): boolean {
  const bare = (words: string) => words.toLowerCase().replace(/[\s"'‘’“”]+|[.!。]+\s*$/g, '');
  return bare(text) === bare(claim);
}

export async function relate(query: Query, one: Scored, weights: number[], models: MatchModels): Promise<Relation> {
  const sides = sidesOf(query, one);
  if (isWordForWord(sides)) return sides.isTurned ? 'opposite' : 'same';
  if (one.score < SCORE.related) return 'unrelated';
  const compared = await compare(query, one, models);
  if (!compared || (one.score < SCORE.alone && !compared.isBorneOut)) return 'related';
  const [same = 0, opposite = 0] = softmax(compared.options.map((features) => dot(features, weights)));
  if (Math.max(same, opposite) < SURE || (opposite > same && compared.isSubstituted)) return 'related';
  return same > opposite !== sides.isTurned ? 'same' : 'opposite';
}

/** The features of each class, for the two sides as they stand. Undefined when they can only be related. */
export async function compare(query: Query, one: Scored, models: MatchModels) {
  const { factCheck, terms } = one.entry;
  const sides = sidesOf(query, one);
  if (one.score < SCORE.compared || differInValue(sides.text, query.language, factCheck)) return undefined;
  const inference = await models
    .infer({ premise: sides.text, hypothesis: sides.claim }, [query.language, factCheck.language])
    .catch((error) => {
      if (!(error instanceof FactmendError && error.code === 'too-large')) throw error;
    });
  if (!inference) return undefined;

  const { entailment, neutral, contradiction } = inference;
  const negated = Number(isNegated(sides.text, query.language) !== isNegated(sides.claim, factCheck.language));
  const added = shareOfNamesLacking(sides.text, query.language, terms.join(' ').split(' '));
  const dropped = shareOfNamesLacking(sides.claim, factCheck.language, query.terms);
  const swapped = Number(added > 0 && dropped > 0);
  const fit = Math.min(6, Math.log(one.score / (1 - one.score))) / 2;
  // A post has words of its own, and rarely entails the claim that it spreads. A lesser statement has none.
  const ownWords = Math.min(2, (query.terms.length * (1 - one.textCover)) / 6);
  const features = [
    ...[1, fit, 4 * (one.cosine - 0.7), 2 * one.claimCover - 1, 2 * one.textCover - 1, dropped, swapped, ownWords],
    ...[entailment, contradiction, Math.log(entailment / neutral) / 4, Math.log(contradiction / neutral) / 4],
    ...[negated, negated * contradiction, swapped * contradiction, ownWords * contradiction, ownWords * fit],
  ];
  const none = features.map(() => 0);
  const options = [
    [...features, ...none],
    [...none, ...features],
    [...none, ...none],
  ];
  const hasOwnDigits = (a: string, b: string) => a.match(/\d+/g)?.some((digits) => !b.includes(digits));
  const isRenumbered = hasOwnDigits(sides.text, sides.claim) && hasOwnDigits(sides.claim, sides.text);
  return {
    options,
    isBorneOut: entailment + negated * contradiction > 0.5,
    // Another name or number contradicts a claim without denying it.
    isSubstituted: !negated && Boolean(swapped || isRenumbered),
  };
}

function isNegated(text: string, language: string): boolean {
  return NEGATIONS.get(language)?.rules.some(({ negated }) => text.search(negated) >= 0) ?? hasNegation(text);
}

function shareOfNamesLacking(text: string, language: string, terms: string[]): number {
  const names = findNames(text, language).map((name) => termsOf(sliceOf(text, name), language));
  return names.filter((name) => !name.some((term) => terms.includes(term))).length / (names.length || 1);
}

/** Whether the text puts another number or date in place of the claim's, or speaks of a year well after the review. */
function differInValue(text: string, language: string, factCheck: FactCheck): boolean {
  const { claim, title = '', subtitle = '', date } = factCheck;
  const own = findQuantities(text, language);
  if (!own.length) return false;
  const claimed = findQuantities(claim, factCheck.language);
  const mentioned = [...claimed, ...findQuantities(`${title}. ${subtitle}`, factCheck.language)];
  const agree = (a: Quantity, b: Quantity) =>
    a.value === b.value ||
    [compareQuantities(a, b), compareQuantities(b, a)].some((how) => /equal|compatible/.test(how));
  const unmatched = claimed.filter((theirs) => !own.some((mine) => agree(mine, theirs)));
  return own.some((mine) => {
    if (claimed.some((theirs) => agree(mine, theirs))) return false;
    if (unmatched.some((theirs) => compareQuantities(mine, theirs) === 'conflicts')) return true;
    const isLater = date && mine.year && mine.year.value > Number.parseInt(date, 10) + 1;
    return Boolean(isLater) && !mentioned.some((theirs) => agree(mine, theirs));
  });
}
