import type { Range } from '../../../../domain/text.ts';
import { findNames } from '../../../text/find-names.ts';
import { overlaps, sliceOf } from '../../../text/ranges.ts';
import { readVerb } from '../../../text/verbs.ts';
import { withArticle } from '../../../text/with-article.ts';
import { findTerms } from '../../../text/words.ts';
import { type Change, pick, type Rule, wordBefore } from '../change.ts';
import { agreement, type Grounds, isRecord } from '../grounds.ts';
import { invent } from './invented-words.ts';

type Name = Range & { text: string; pattern: string };

/** Words between two names that hold whichever way round the names stand. */
const SYMMETRIC =
  /\b(?:and|or|with|met|meets?|married|against|versus|vs|between|known|called|named|play\w*|fac\w+|dr[ae]w|is|was(?! \w+ed ))\b|[(/]/;

/** The names of a text, each with a guess at its kind from its shape and the word before it. */
function namesIn(text: string): Name[] {
  return findNames(text, 'en').flatMap((range) => {
    const name = sliceOf(text, range);
    const before = wordBefore(text, range);
    const isShort = !name.includes(' ');
    // A lone capital may only open a sentence, and a name before a noun is often an adjective.
    if (
      /^Passage|\d/.test(name) ||
      (isShort && (!before || /^(?:an?|the)$/.test(before) || /(?:an|ish|ese)$/.test(name)))
    )
      return [];
    const person = isShort ? '{surname}' : '{given} {surname}';
    const pattern = /^(?:in|near|across)$/.test(before)
      ? '{place}'
      : /^(?:the|at)$/.test(before)
        ? '{surname} {body}'
        : person;
    return [{ ...range, text: name, pattern }];
  });
}

/** The claim's names that a telling passage spells out in like surroundings. */
function pinnedNames({ claim, passages, language }: Grounds): Name[] {
  if (language !== 'en') return [];
  return namesIn(claim.text).filter((name) =>
    passages.some((passage) => {
      const start = passage.text.indexOf(name.text);
      const isOnce = claim.text.split(name.text).length === 2;
      return isOnce && start >= 0 && agreement(claim, name, passage, { start, end: start + name.text.length }) >= 1.5;
    }),
  );
}

/** A claim about someone else may be merely unsupported, so only a name after the subject is sure to be refuted. */
function renaming({ claim }: Grounds, name: Name, replacement: string): Change {
  const edit = withArticle(claim.text, { start: name.start, end: name.end, replacement }, 'en');
  const label = claim.words.some((word) => word.end <= name.start && readVerb(sliceOf(claim.text, word)))
    ? 'refuted'
    : 'faulty';
  return { class: 'entity', label, edits: [edit] };
}

export const inventName: Rule = (grounds, random) =>
  pinnedNames(grounds).flatMap((name): Change[] => {
    const other = invent(name.pattern, random);
    if ([...findTerms(other, 'en')].some((term) => grounds.sourceTerms.has(term))) return [];
    const altered = grounds.sources.map(({ text }) => text.replaceAll(name.text, other));
    // A part of the name that is left behind, as a surname or in a title, could still bear the claim out.
    const left = findTerms(
      [...altered, ...grounds.passages.map(({ passage }) => passage.origin.title)].join(' '),
      'en',
    );
    const isGone = ![...findTerms(name.text, 'en')].some((term) => left.has(term));
    return [{ ...renaming(grounds, name, other), sources: isGone ? altered : undefined, faults: [name] }];
  });

/** Puts in a name of the same kind that the source uses for something else. */
export const borrowName: Rule = (grounds, random) => {
  const pinned = pinnedNames(grounds);
  if (!pinned.length) return [];
  const near = findTerms(`${grounds.claim.text} ${grounds.premise}`, 'en');
  const others = grounds.sources
    .flatMap((source) => (isRecord(source) ? [] : namesIn(source.text)))
    .filter(({ text }) => ![...findTerms(text, 'en')].some((term) => near.has(term)));
  return pinned.flatMap((name) => {
    // A place or a one-word name may contain the other or be its nickname.
    const isDistinct = name.text.includes(' ') && name.pattern !== '{place}';
    const other = pick(
      others.filter(({ pattern }) => pattern === name.pattern),
      random,
    );
    return other && isDistinct ? [renaming(grounds, name, other.text)] : [];
  });
};

export const swapRoles: Rule = (grounds) => {
  const { text, words } = grounds.claim;
  const names = pinnedNames(grounds).filter(({ pattern }) => pattern !== '{place}');
  return names.flatMap((first, at): Change[] => {
    const second = names[at + 1];
    if (!second) return [];
    const between = { start: first.end, end: second.start };
    const linking = words.filter((word) => overlaps(word, between)).map((word) => sliceOf(text, word));
    const hasVerb = linking.some((word) => readVerb(word) || word.endsWith('ed'));
    if (!hasVerb || linking.length > 10 || SYMMETRIC.test(sliceOf(text, between))) return [];
    const edits = [
      { start: first.start, end: first.end, replacement: second.text },
      { start: second.start, end: second.end, replacement: first.text },
    ];
    return [{ class: 'role', label: 'refuted', edits }];
  });
};
