import type { Match, Precedent, Truth } from '../../../domain/fact-check.ts';
import { applyEdits } from '../../text/edits.ts';
import { flipNegation, hasNegation } from '../../text/flip-negation.ts';
import type { MatchModels } from './ports.ts';
import { readDenial } from './read-denial.ts';
import type { Query } from './read-query.ts';
import { isWordForWord, sidesOf } from './relate.ts';

/** Whether the claim holds. The other ratings settle nothing. */
const HOLDS: Partial<Record<Truth, boolean>> = { true: true, false: false, 'mostly-false': false };
/**
 * Of entailment. A fact-checker words a claim fully, so a paraphrase often gets little for implying it; but a mere part
 * of the claim gets next to none.
 */
const IMPLIES = { claim: 0.05, statement: 0.8 };
const MOST_FLIPS = 2;
/** To report or to suppose a myth is not to assert it. */
const DISTANCED =
  /\b(?:believ|belief|think|thought|claim|alleg|rumou?r|supposed|purported|myth|theor|legend|hoax|conspira|false|wrong|mistaken|debunk|said to|according to|whether|(?:if|may|might|could)\b)/gi;

/**
 * What a rating says of a statement, by logic. A false claim refutes what implies it, and a true one supports what it
 * implies. A denial is read as the claim with its negation flipped, and is supported only if it adds nothing.
 */
export async function applyRating(query: Query, match: Match, models: MatchModels): Promise<Precedent> {
  const holds = HOLDS[match.truth];
  const isSame = match.relation === 'same';
  if (holds === undefined || query.windows.length > 1 || (match.truth === 'mostly-false' && !isSame)) return { match };
  const { text, claim, isTurned } = sidesOf(query, { entry: { factCheck: match, terms: [] } });
  if (text.match(DISTANCED)?.some((word) => !claim.toLowerCase().includes(word.toLowerCase()))) return { match };

  const verdict = holds === isSame ? 'supported' : 'refuted';
  const isCoreTrue = holds !== readDenial(match.claim).isDenied;
  const entails = async (premise: string, hypothesis: string, least: number) =>
    isWordForWord({ text: premise, claim: hypothesis }) ||
    (await models.infer({ premise, hypothesis }, [query.language, match.language])).entailment >= least;
  for (const aligned of isSame === isTurned ? flipsOf(text, query.language) : [text]) {
    if (!isCoreTrue && !(await entails(aligned, claim, IMPLIES.claim))) continue;
    if ((isCoreTrue || verdict === 'supported') && !(await entails(claim, aligned, IMPLIES.statement))) continue;
    return { match, verdict };
  }
  return { match };
}

function flipsOf(text: string, language: string): string[] {
  const flips = language === 'en' ? flipNegation(text).map((edit) => applyEdits(text, [edit])) : [];
  return flips.filter((flipped) => hasNegation(flipped) !== hasNegation(text)).slice(0, MOST_FLIPS);
}
