import type { Match, Precedent, Truth } from '../../../domain/fact-check.ts';
import { findClauses } from '../../argumentation/find-clauses.ts';
import { applyEdits } from '../../text/edits.ts';
import { sliceOf } from '../../text/ranges.ts';
import { denyingFlips } from '../propose-denial.ts';
import type { MatchModels } from './ports.ts';
import { readDenial } from './read-denial.ts';
import type { Query } from './read-query.ts';
import { isWordForWord, sidesOf } from './relate.ts';

/** Whether the claim holds. The other ratings settle nothing. */
const HOLDS: Partial<Record<Truth, boolean>> = { true: true, false: false, 'mostly-false': false };
/**
 * Of entailment. A fact-checker words a claim fully, so a paraphrase often gets little for implying it; but a mere part
 * of the claim gets next to none. To bear out a denial, and so an edit, takes more.
 */
const IMPLIES = { claim: 0.05, deniedClaim: 0.3, statement: 0.8 };
const MOST_FLIPS = 2;
const CLAUSE_TERMS = 2;
/** To report or to suppose a myth is not to assert it. */
const DISTANCED =
  /\b(?:believ|belief|think|thought|claim|alleg|rumou?r|supposed|purported|myth|theor|legend|hoax|conspira|false|wrong|mistaken|debunk|said to|according to|whether|(?:if|may|might|could)\b)/gi;

/**
 * A claim may be false for one such word alone, and the NLI model makes little of its loss. An event may have happened,
 * whatever a picture of it shows.
 */
const CRUCIAL = [
  /\b(?:first|last|most|best|worst|(?:larg|bigg|small|tall|high|low|long|old|fast|rich)est)\b/i,
  /\b(?:ph|f)oto|\b(?:picture|image[nm]?|v[ií]d[eé]o|footage|clip|audio|screenshot|bild)s?\b|фото|видео|照片|[图圖]片|视频|影片/i,
];

/**
 * What a rating says of a statement. It holds only for one that the claim implies: "Chocolate is toxic" may be false,
 * and "Chocolate is toxic to dogs" true. Where the claim is false, the statement must imply it as well. A denial is read
 * as the claim with its negation flipped.
 */
export async function applyRating(query: Query, match: Match, models: MatchModels): Promise<Precedent> {
  const holds = HOLDS[match.truth];
  const isSame = match.relation === 'same';
  if (holds === undefined || query.windows.length > 1 || (match.truth === 'mostly-false' && !isSame)) return { match };
  const { text, claim, isTurned } = sidesOf(query, { entry: { factCheck: match, terms: [] } });
  if (text.match(DISTANCED)?.some((word) => !claim.toLowerCase().includes(word.toLowerCase()))) return { match };

  const theirs = readDenial(match.claim);
  // Publishers give headlines as claims: "No, garlic does not cure cancer", rated "False".
  if (!holds && theirs.core !== match.claim) return { match };
  const isCoreTrue = holds !== theirs.isDenied;
  if (!isCoreTrue && CRUCIAL.some((words) => words.test(claim) && !words.test(text))) return { match };

  const verdict = holds === isSame ? 'supported' : 'refuted';
  const entails = async (premise: string, hypothesis: string, least: number) =>
    isWordForWord({ text: premise, claim: hypothesis }) ||
    (await models.infer({ premise, hypothesis }, [query.language, match.language])).entailment >= least;
  for (const aligned of isSame === isTurned ? flipsOf(text, query.language) : [text]) {
    const least = verdict === 'supported' ? IMPLIES.deniedClaim : IMPLIES.claim;
    if (!isCoreTrue && !(await entails(aligned, claim, least))) continue;
    if (await entails(claim, aligned, IMPLIES.statement)) return { match, verdict };
    if (isCoreTrue || verdict === 'supported' || query.language !== 'en') continue;
    // One false clause makes its sentence false.
    for (const clause of findClauses(aligned, CLAUSE_TERMS).map((range) => sliceOf(aligned, range))) {
      const isClaim = (await entails(clause, claim, least)) && (await entails(claim, clause, IMPLIES.statement));
      if (isClaim) return { match, verdict };
    }
  }
  return { match };
}

function flipsOf(text: string, language: string): string[] {
  return (language === 'en' ? denyingFlips(text) : []).slice(0, MOST_FLIPS).map((edit) => applyEdits(text, [edit]));
}
