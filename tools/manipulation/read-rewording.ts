import type { Range, Replacement } from '../../domain/text.ts';
import { diffWords } from '../llm/diff-words.ts';
import { addsMarks, isBroken } from '../llm/read-rewrite.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { quantityKey } from '../quantities/quantity-key.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { findTerms } from '../text/words.ts';

/** How far past a span an edit may reach: a span's edges are rough, and the words beside it must agree with the new. */
const REACH = 24;

/** An LLM's neutral wording as edits; undefined unless it stays at the spans and keeps every figure and name. */
export function readRewording(
  sentence: string,
  spans: Range[],
  reworded: string,
  language: string,
): Replacement[] | undefined {
  const edits = diffWords(sentence, reworded);
  if (!edits?.length || addsMarks(sentence, reworded) || isBroken(sentence, reworded, language)) return undefined;
  const reaches = (offset: number) => spans.some(({ start, end }) => start - REACH <= offset && offset <= end + REACH);
  const staysAtSpans = edits.every(({ start, end }) => reaches(start) && reaches(end));

  const figuresOf = (text: string) => findQuantities(text, language).map(quantityKey).sort().join();
  // A capital at the start of a sentence shows no name.
  const namesOf = (text: string) => findNames(text, language).filter(({ start }) => start > 0);
  const areIn = (other: string, text: string, names: Range[]) => {
    const terms = findTerms(other, language);
    return names.every((name) => [...findTerms(sliceOf(text, name), language)].every((term) => terms.has(term)));
  };
  const plainNames = namesOf(sentence).filter((name) => !spans.some((span) => overlaps(span, name)));
  const keepsNames = areIn(reworded, sentence, plainNames) && areIn(sentence, reworded, namesOf(reworded));

  const meetsSpan = edits.some((edit) => spans.some((span) => overlaps(span, edit)));
  return meetsSpan && staysAtSpans && keepsNames && figuresOf(sentence) === figuresOf(reworded) ? edits : undefined;
}
