import { leansBack } from '../text/lean-back.ts';
import { overlaps } from '../text/ranges.ts';
import { findTerms, findWords } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import { doubtsOnlyTitle } from './may-be-right.ts';

/** The share of the statement's other terms that the passage must hold, so that nothing right is lost. */
const KEPT_SHARE = 0.75;
const LONGEST = { times: 2, plus: 30 };
/** A source's "I" is not the answer's, and a field or a row is no sentence. */
const NOT_FOR_COPYING = /\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b|[:;"“”]|\p{Lu}{5}/u;

/** The passage that refutes the statement, in its place, when the two are about the same thing. */
export function proposeSentence({ statement, language, suspects, passages: [passage] }: Fault): Candidate[] {
  if (language !== 'en' || passage?.language !== language || doubtsOnlyTitle({ statement, suspects })) return [];
  const { text } = passage;
  const isProse = /^\p{Lu}.*\.$/u.test(text) && !NOT_FOR_COPYING.test(text) && !leansBack(text, 0);
  if (!isProse || text.length > LONGEST.times * statement.length + LONGEST.plus) return [];
  const known = findTerms(text, language);
  const content = findWords(statement, language).filter((word) => word.content);
  const rest = content.filter((word) => !suspects.some((run) => overlaps(run, word)));
  const kept = rest.filter(({ term }) => known.has(term));
  if (kept.length < Math.max(2, KEPT_SHARE * rest.length)) return [];
  return [{ start: 0, end: statement.length, replacement: text, fit: 0, kind: 'sentence', basis: { passage, text } }];
}
