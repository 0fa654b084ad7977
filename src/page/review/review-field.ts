import { invertedEffects, isolateHistory } from '@codemirror/commands';
import { type EditorState, StateEffect, StateField, type TransactionSpec } from '@codemirror/state';
import type { Replacement } from '../../../domain/text.ts';
import { overlaps } from '../../../tools/text/ranges.ts';
import {
  EMPTY_REVIEW,
  inOrder,
  isSameChange,
  moveReview,
  type Review,
  type Suggestion,
  withFindings,
} from './review.ts';
import { changesOf } from './suggestions.ts';

/** Revises the review, after the transaction's changes. It is no step of the undo history. */
export const revise = StateEffect.define<(review: Review) => Review>();

const setRejected = StateEffect.define<{ changes: Replacement[]; isRejected: boolean }>();
const accepted = StateEffect.define<Suggestion[]>();

export const reviewField = StateField.define<Review>({
  create: () => EMPTY_REVIEW,
  update(old, { changes, effects }) {
    // An insertion at a sentence's edge touches nothing, and would be offered again.
    const done = effects.flatMap((effect) => (effect.is(accepted) ? effect.value : []));
    const open = done.length ? { ...old, suggestions: old.suggestions.filter((one) => !done.includes(one)) } : old;
    let review = moveReview(open, changes);
    for (const effect of effects) {
      if (effect.is(revise)) review = effect.value(review);
      if (!effect.is(setRejected)) continue;
      const { changes, isRejected } = effect.value;
      const others = review.rejected.filter((one) => !changes.some((change) => isSameChange(one, change)));
      review = { ...review, rejected: isRejected ? [...others, ...changes] : others };
    }
    return review;
  },
  toJSON: (review) => review,
  fromJSON: (review) => review,
});

/** Every change of the draft is in the history, so an undo returns to the very text that its effects were made for. */
export const undoDecisions = invertedEffects.of(({ effects, startState }) =>
  effects.flatMap((effect): StateEffect<unknown>[] => {
    if (effect.is(setRejected)) return [setRejected.of({ ...effect.value, isRejected: !effect.value.isRejected })];
    if (!effect.is(accepted)) return [];
    const changes = changesOf(effect.value);
    const findings = startState.field(reviewField).findings.filter((one) => changes.some((to) => overlaps(one, to)));
    const restore = (review: Review) => {
      const others = review.suggestions.filter((one) => !effect.value.some((back) => overlaps(one, back)));
      return { ...withFindings(review, findings), suggestions: inOrder([...others, ...effect.value]) };
    };
    return [revise.of(restore)];
  }),
);

const annotations = isolateHistory.of('full');

export function accept(suggestions: Suggestion[]): TransactionSpec {
  const changes = changesOf(suggestions).map(({ start, end, replacement }) => ({
    from: start,
    to: end,
    insert: replacement,
  }));
  return { changes, effects: accepted.of(suggestions), annotations };
}

export function reject(suggestions: Suggestion[], isRejected = true): TransactionSpec {
  return { effects: setRejected.of({ changes: changesOf(suggestions), isRejected }), annotations };
}

/** Forgets every verdict, as when the evidence has changed. */
export function startAfresh({ doc }: EditorState): TransactionSpec {
  const stale = doc.length ? [{ start: 0, end: doc.length }] : [];
  return { effects: revise.of(({ rejected }) => ({ ...EMPTY_REVIEW, rejected, stale })) };
}
