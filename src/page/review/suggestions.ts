import { overlaps } from '../../../tools/text/ranges.ts';
import { contains, type Finding, inOrder, isSameChange, type Review, type Suggestion } from './review.ts';

export function isRejected({ rejected }: Review, { changes }: Suggestion): boolean {
  return changes.some((change) => rejected.some((other) => isSameChange(change, other)));
}

export function openSuggestions(review: Review): Suggestion[] {
  return review.suggestions.filter((suggestion) => !isRejected(review, suggestion));
}

/**
 * Those that may be accepted unread. A sentence that nothing backs may well be true, so whatever would take words
 * from it is left for the writer to decide.
 */
export function safeSuggestions(review: Review): Suggestion[] {
  const unsupported = review.findings.filter(({ claim }) => claim.verdict === 'unsupported');
  return openSuggestions(review).filter(({ changes }) =>
    changes.every((change) => {
      const isCorrection = change.kind === 'correction' && change.replacement.trim() !== '';
      return unsupported.every((one) => !overlaps(one, change) || (isCorrection && !contains(change, one)));
    }),
  );
}

/** A sentence's own, or else that of an earlier mention of the same error, which mends this one too. */
export function suggestionFor({ suggestions }: Review, finding: Finding): Suggestion | undefined {
  if (finding.claim.verdict === 'supported') return undefined;
  return (
    suggestions.find((one) => overlaps(one, finding)) ??
    suggestions.find(({ changes }) => changes.some((change) => contains(finding, change)))
  );
}

export const changesOf = (suggestions: Suggestion[]) => inOrder(suggestions.flatMap(({ changes }) => changes));
