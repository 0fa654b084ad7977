import type { Passage } from '../../domain/evidence.ts';

/** A passage of outside evidence, set against one claim. */
export interface FocusedPassage extends Passage {
  /** Whether it is surely about the claim's subject. If not, it may bear the claim out, but never refute it. */
  isOnSubject: boolean;
  /** It is from the article on another entity, though the subject's own is at hand. */
  isAside: boolean;
  /** The ranking model's logit; absent when it was not ranked. */
  relevance?: number | undefined;
  /** For the few best, which open the premise: their order, from 0. */
  place?: number | undefined;
}

export function isFocused(passage: Passage): passage is FocusedPassage {
  return 'isOnSubject' in passage;
}

export function isOffSubject(passage: Passage): boolean {
  return isFocused(passage) && !passage.isOnSubject;
}

export function isAside(passage: Passage): boolean {
  return isFocused(passage) && passage.isAside;
}

export function placeOf(passage: Passage): number {
  return (isFocused(passage) ? passage.place : undefined) ?? Number.POSITIVE_INFINITY;
}
