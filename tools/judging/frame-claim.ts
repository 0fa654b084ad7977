import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import type { JudgeInput } from '../../domain/judge.ts';
import { type Matches, matchPassages } from '../evidence/match-passages.ts';
import { BUDGETS, fitsOnePremise, selectPremise, writePremise } from '../evidence/select-premise.ts';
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
  const terms = [...findTerms(statement, language)];
  const found = new Set(matches.all.flatMap((match) => match.terms));
  const asked = findTerms(question, language);
  const claim = {
    statement,
    language,
    evidenceTerms: terms.filter((term) => found.has(term)),
    questionTerms: terms.filter((term) => asked.has(term)),
  };
  return frameOn(claim, matches, selectPremise(matches, BUDGETS.first));
}

/** Two more readings for a doubtful statement: against much more of the evidence, and against its best passage alone. */
export function reframe({ input, matches, chosen, telling }: Frame): [wide: Frame, narrow: Frame] {
  return [
    frameOn(input, matches, selectPremise(matches, BUDGETS.wide)),
    frameOn(input, matches, { chosen: chosen.slice(0, 1), telling: Math.min(1, telling) }),
  ];
}

/** The statement against all of `passages`, a wide premise at a time. */
export function* frameEach({ input, matches }: Frame, passages: Passage[]): Generator<Frame> {
  let chosen: Passage[] = [];
  for (const passage of passages) {
    if (chosen.length && !fitsOnePremise([...chosen, passage], BUDGETS.wide)) {
      yield frameOn(input, matches, { chosen, telling: 0 });
      chosen = [];
    }
    chosen.push(passage);
  }
  if (chosen.length) yield frameOn(input, matches, { chosen, telling: 0 });
}

function frameOn(
  claim: Omit<JudgeInput, 'premise' | 'premiseLanguage'>,
  matches: Matches,
  { chosen, telling }: Pick<Frame, 'chosen' | 'telling'>,
): Frame {
  const input = { ...claim, premise: writePremise(chosen), premiseLanguage: chosen[0]?.language ?? claim.language };
  return { input, matches, chosen, telling };
}
