import { applyLessons, type Lesson } from '../tools/mending/lessons.ts';
import { sparesQuotations } from '../tools/mending/quotations.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Grounds } from './grounds.ts';
import type { Proposal } from './mend-block.ts';
import { mayEdit } from './mend-fault.ts';
import type { OpenFault } from './menders.ts';
import { type Draft, sentenceAt } from './try-out.ts';

export interface Learned extends Lesson {
  grounds: Grounds;
  /** Neither the question nor the sources, which are all the evidence, have the wrong words. */
  isNeverRight: boolean;
}

export function learnFrom(
  lesson: Lesson,
  { query, winner }: OpenFault,
  grounds: Grounds,
  closedWorld: boolean,
): Learned {
  const { evidenceTerms, questionTerms } = winner.frame.input;
  const isKnown = (term: string) => evidenceTerms.includes(term) || questionTerms.includes(term);
  const isNeverRight = closedWorld && ![...findTerms(lesson.mark, query.language)].every(isKnown);
  return { ...lesson, isNeverRight, grounds: { ...grounds, reason: `The same error again. ${grounds.reason}` } };
}

/** Edits for the other mentions of errors that were mended: in faults, and where none can be right, in any prose. */
export function proposeRepeats({ text, sentences, findings }: Draft, learned: Learned[]): Proposal[] {
  const found = new Map(findings.map((finding) => [finding.sentence, finding]));
  const proposals: Proposal[] = [];
  let reached = 0;
  for (const { lesson, ...edit } of applyLessons(text, learned).sort((a, b) => a.start - b.start)) {
    const near = sentenceAt(sentences, edit.start);
    const sentence = near && overlaps(near.range, edit) ? near : undefined;
    const finding = sentence && found.get(sentence);
    if (finding?.verdict === 'unchecked' || finding?.verdict === 'disputed') continue;
    if (finding && !mayEdit(finding)) continue;
    const isFault = finding?.verdict === 'refuted' || finding?.verdict === 'unsupported';
    if (edit.start < reached || !(isFault || lesson.isNeverRight)) continue;
    if (sentence && !sparesQuotations(sentence, [edit], [])) continue;
    reached = edit.end;
    // Another claim may have the same year or price by right, so the edit must make that claim supported.
    const isPartial = lesson.isNeverRight && lesson.isPerson;
    proposals.push({ edits: [{ ...edit, ...lesson.grounds }], sentence, isPartial });
  }
  return proposals;
}
