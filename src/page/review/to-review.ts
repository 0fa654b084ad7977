import type { Edit, Report } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';
import { isNoAnswer } from '../../../tools/mending/no-answer.ts';
import { type Change, EMPTY_REVIEW, inOrder, type Review } from './review.ts';

export const newId = () => Math.random().toString(36).slice(2, 12);

type Results = Pick<Report, 'claims'> & Partial<Pick<Report, 'manipulation'>> & { edits: Edit[] };

/** Places the results for the part of `text` that starts at `offset`. */
export function toReview({ claims, edits, manipulation }: Results, text: string, offset = 0): Review {
  const place = ({ start, end }: Range) => ({ start: offset + start, end: offset + end });

  function toChange({ span, replacement, kind }: Edit): Change {
    const { start, end } = place(span);
    if (!isNoAnswer(replacement)) return { start, end, replacement, kind, old: span.text };
    // A chatbot must say something when all is removed. In a draft the paragraph just goes, with the gap before it.
    const from = text.slice(0, start).trimEnd().length;
    return { start: from, end, replacement: '', kind, old: text.slice(from, end) };
  }

  return {
    ...EMPTY_REVIEW,
    findings: claims.map((claim) => ({ ...place(claim.span), id: newId(), claim })),
    suggestions: claims.flatMap(({ span }, index) => {
      const changes = inOrder(edits.filter(({ claim }) => claim === index).map(toChange));
      return changes.length ? { ...place(span), changes } : [];
    }),
    flags: (manipulation ?? []).map((one) => ({ ...place(one.span), id: newId(), manipulation: one })),
  };
}
