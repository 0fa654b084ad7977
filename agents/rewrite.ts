import type { Llm } from '../domain/llm.ts';
import type { Replacement } from '../domain/text.ts';
import { rewritePrompt } from '../prompts/rewrite.ts';
import { writePremise } from '../tools/evidence/select-premise.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import { placeRewrite } from '../tools/llm/place-rewrite.ts';
import { type Rewritable, readRewrite } from '../tools/llm/read-rewrite.ts';
import { findReply } from '../tools/mending/flip-reply.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Assessor, Finding, Judged } from './assess.ts';
import { isRestricted, SURE } from './certainty.ts';
import type { Rewrite } from './menders.ts';

/** A fault that keyless repair leaves. */
export interface Unmended {
  block: string;
  fault: Finding & Judged;
}

/** The suspicion from which a word may be rewritten. */
const MARKED = 0.15;

/** Asks in one call for rewrites of the faults, and gives the hook that answers with those that the judge passes. */
export async function rewriteFaults(unmended: Unmended[], llm: Llm, assessor: Assessor): Promise<Rewrite> {
  const distinct = [...new Map(unmended.map((one) => [one.fault.query.statement, one])).values()];
  const allowed = await Promise.all(distinct.map((one) => mayRewrite(one, assessor)));
  const wanted = distinct.filter((_, at) => allowed[at]);
  const items = wanted.map(({ fault }) => {
    const { statement, suspects, passages } = rewritableOf(fault);
    const words = suspects.map((suspect) => sliceOf(statement, suspect));
    return { sentence: statement, suspects: words, evidence: writePremise(passages) };
  });

  const replies = await llm.ask(rewritePrompt, items);
  const passed = new Map<string, Replacement[]>();
  const place = (block: string, { sentence, winner }: Unmended['fault'], edits: Replacement[] | undefined) =>
    edits && placeRewrite(block, sentence, edits, winner.frame.chosen);
  for (const [at, { block, fault }] of wanted.entries()) {
    const rewritten = replies[at]?.sentence.trim();
    const edits = rewritten ? await judgeRewrite(fault, rewritten, assessor) : undefined;
    if (edits && place(block, fault, edits)) passed.set(fault.query.statement, edits);
  }
  const failed = replies.length - passed.size;
  if (failed)
    llm.note(`${failed} of ${replies.length} faults got no rewrite from the LLM that passed the local check.`);

  return async (block, fault) => {
    const edits = passed.get(fault.query.statement);
    // The same statement may stand elsewhere, with other evidence.
    return edits && (await mayRewrite({ block, fault }, assessor)) ? place(block, fault, edits) : undefined;
  };
}

async function mayRewrite({ block, fault }: Unmended, assessor: Assessor): Promise<boolean> {
  const { query, winner, sentence } = fault;
  // Even unshown, a private passage would give itself away by the guess that it confirms.
  if (!winner.frame.chosen.length || isRestricted(fault)) return false;
  // A rewrite would be left at odds with the "Yes" or "No" before it.
  if (findReply(sliceOf(block, sentence.range), query.language)) return false;
  if (winner.verdict === 'refuted' && winner.judgement.refuted >= SURE.refuted) return true;
  return assessor.closedWorld && 1 - winner.support >= SURE.faulty && !(await assessor.sweep(fault));
}

function rewritableOf({ query: { statement, language }, winner }: Judged): Rewritable {
  const suspects = findSuspects(statement, language, winner.judgement, { enough: MARKED });
  const culprits = findSuspects(statement, language, winner.judgement);
  return { statement, language, suspects, culprits, passages: winner.frame.chosen };
}

/** The edits of the statement, if the rewrite is a supported correction of it. */
async function judgeRewrite(fault: Judged, rewritten: string, assessor: Assessor): Promise<Replacement[] | undefined> {
  const read = readRewrite(rewritableOf(fault), rewritten);
  const outcome = read && (await assessor.reconsider(fault, rewritten));
  if (!read || outcome?.verdict !== 'supported' || outcome.winner.judgement.supported < SURE.reworded) return undefined;
  // With outside evidence, a cut might take out what is merely missing from it.
  if (!read.saysMore && assessor.closedWorld) return read.edits;

  // A correction contradicts what it corrects; some other true sentence does not.
  const passages = fault.winner.frame.chosen
    .slice(0, 1)
    .map((passage) => ({ ...passage, text: rewritten, language: fault.query.language }));
  const against = await assessor.reconsider({ ...fault, passages }, fault.query.statement);
  return against?.verdict === 'refuted' ? read.edits : undefined;
}
