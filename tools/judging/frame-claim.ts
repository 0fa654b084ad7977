import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import type { JudgeInput } from '../../domain/judge.ts';
import { type Matches, matchPassages } from '../evidence/match-passages.ts';
import { selectPremise, writePremise } from '../evidence/select-premise.ts';
import { findTerms } from '../text/words.ts';

/** A statement set against its evidence, in the same way for training and for checking. */
export interface Frame {
  input: JudgeInput;
  matches: Matches;
  /** The passages in the premise, the most telling first. */
  chosen: Passage[];
  /** How many of them were chosen for the statement's own terms. */
  telling: number;
}

export function frameClaim(query: EvidenceQuery, passages: Passage[]): Frame {
  const { statement, language, question = '' } = query;
  const matches = matchPassages(query, passages);
  const { chosen, telling } = selectPremise(matches);
  const terms = [...findTerms(statement, language)];
  const found = new Set(matches.all.flatMap((match) => match.terms));
  const asked = findTerms(question, language);
  const input = {
    statement,
    language,
    premise: writePremise(chosen),
    premiseLanguage: chosen[0]?.language ?? language,
    evidenceTerms: terms.filter((term) => found.has(term)),
    questionTerms: terms.filter((term) => asked.has(term)),
  };
  return { input, matches, chosen, telling };
}
