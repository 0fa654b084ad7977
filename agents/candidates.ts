import { findSuspects } from '../tools/judging/suspects.ts';
import type { Candidate, Fault } from '../tools/mending/candidate.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import type { Judged } from './assess.ts';

type Heard = Pick<Judged, 'query' | 'winner'>;

/** A private source, or one of no authority, is never copied from. */
export function faultOf({ query: { statement, language }, winner }: Heard): Fault {
  const suspects = findSuspects(statement, language, winner.judgement);
  const passages = winner.frame.chosen.filter(({ origin }) => !origin.private && origin.authority > 0);
  return { statement, language, suspects, passages, words: winner.judgement.words };
}

/** The evidence's own values and names for a refuted statement, the likeliest first. */
export function candidatesFor(heard: Heard): Candidate[] {
  return proposeEdits(faultOf(heard));
}
