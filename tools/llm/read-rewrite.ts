import type { Passage } from '../../domain/evidence.ts';
import type { Range, Replacement } from '../../domain/text.ts';
import { contextOf } from '../evidence/passage-index.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { countWords } from '../text/sentence-shape.ts';
import { tagWords } from '../text/tag-words.ts';
import { findTerms, findWords } from '../text/words.ts';
import { diffWords } from './diff-words.ts';

export interface Rewritable {
  statement: string;
  language: string;
  /** The words that may be at fault. */
  suspects: Range[];
  /** The likeliest of them: the only ones that may go though the evidence has them too. */
  culprits: Range[];
  /** What the LLM was shown. */
  passages: Passage[];
}

export interface ReadRewrite {
  /** Of the statement. */
  edits: Replacement[];
  /** False when it only cuts. */
  saysMore: boolean;
}

/** How many unmarked words a rewrite may take, or change for grammar's sake, and by how many it may grow. */
const SLACK = 2;
/** Anything else could open a link, markup or another sentence, or hide text. */
const NOT_PLAIN = /(?!(?<=\d)[.:]\d)[^\p{L}\p{M}\p{N}\p{Sc} ,，、'’%°-]/gu;

/** An LLM's rewrite as edits; undefined unless it changes the words at fault alone, and only to the evidence's. */
export function readRewrite(fault: Rewritable, rewritten: string): ReadRewrite | undefined {
  const { statement, language, suspects, culprits } = fault;
  const edits = diffWords(statement, rewritten);
  if (!edits?.length || addsMarks(statement, rewritten) || isBroken(statement, rewritten, language)) {
    return undefined;
  }

  const [before, after] = [findTerms(statement, language), findTerms(rewritten, language)];
  const evidence = evidenceTerms(fault);
  const added = [...after].filter((term) => !before.has(term));
  const lost = findWords(statement, language).filter(({ term, content }) => content && !after.has(term));
  const lostOutside = (marked: Range[]) => lost.filter((word) => !marked.some((range) => overlaps(range, word)));
  const keepsWhatWasRight =
    lostOutside(suspects).length <= SLACK && !lostOutside(culprits).some(({ term }) => evidence.has(term));
  const addsLittle =
    countWords(rewritten) <= countWords(statement) + SLACK && added.every((term) => evidence.has(term));
  const isSameSentence = 2 * (after.size - added.length) >= Math.max(after.size, 2);

  const changed = new Set([...added, ...lost.map(({ term }) => term)]);
  const isNearFault = ({ start, end }: Range) => suspects.some((one) => one.start <= end + 1 && start <= one.end + 1);
  const isGrammar = (words: string) =>
    countWords(words) <= SLACK && ![...findTerms(words, language)].some((term) => changed.has(term));
  const staysAtFault = edits.every(
    (edit) => isNearFault(edit) || [sliceOf(statement, edit), edit.replacement].every(isGrammar),
  );

  const isSound = keepsWhatWasRight && addsLittle && isSameSentence && edits.some(isNearFault) && staysAtFault;
  return isSound ? { edits, saysMore: added.length > 0 } : undefined;
}

/** Of a passage in another language, only the numbers can be copied. */
function evidenceTerms({ passages, language }: Rewritable): Set<string> {
  return new Set(
    passages.flatMap((passage) => {
      const terms = [...findTerms([...contextOf(passage), passage.text].join(' '), language)];
      return passage.language === language ? terms : terms.filter((term) => /^\d/.test(term));
    }),
  );
}

export function addsMarks(statement: string, rewritten: string): boolean {
  const countIn = (text: string, mark: string) => text.match(NOT_PLAIN)?.filter((one) => one === mark).length ?? 0;
  return [...new Set(rewritten.match(NOT_PLAIN))].some((mark) => countIn(rewritten, mark) > countIn(statement, mark));
}

/** A judge passes what a careless cut leaves: "It opened in.", "It opened" and "The bridge." */
export function isBroken(statement: string, rewritten: string, language: string): boolean {
  const countLooseEnds = (text: string) =>
    findWords(text, language).filter(({ content, end }) => !content && /^ ?(?:[,.;:!?)]|$)/.test(text.slice(end)))
      .length;
  const hasVerb = (text: string) => tagWords(text).some(({ tag }) => tag === 'VERB' || tag === 'AUX');
  return (
    countLooseEnds(rewritten) > countLooseEnds(statement) ||
    (/[.!。！]$/.test(statement) && statement.at(-1) !== rewritten.at(-1)) ||
    (language === 'en' && hasVerb(statement) && !hasVerb(rewritten))
  );
}
