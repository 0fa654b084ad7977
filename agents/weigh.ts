import type { Preference } from '../domain/argument.ts';
import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import { differInFigure, isMoreSpecific, mayRestate } from '../tools/argumentation/compare-scopes.ts';
import { correctionsDiffer } from '../tools/argumentation/corrections.ts';
import { type Debate, debate } from '../tools/argumentation/debate.ts';
import { findStrangers } from '../tools/argumentation/find-strangers.ts';
import { findWitnesses, type Witness } from '../tools/argumentation/find-witnesses.ts';
import { isAstray, type Objection } from '../tools/argumentation/is-astray.ts';
import { createPrefer, isNewer } from '../tools/argumentation/prefer.ts';
import { readScope, type Scope, scopeOf } from '../tools/argumentation/read-scope.ts';
import { isAside, isFocused, isOffSubject } from '../tools/evidence/focused-passage.ts';
import { findSuspects } from '../tools/judging/suspects.ts';
import type { Candidate } from '../tools/mending/candidate.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { applyEdits } from '../tools/text/edits.ts';
import { overlaps, sliceOf } from '../tools/text/ranges.ts';
import { findTerms } from '../tools/text/words.ts';
import { type Argument, type JudgeOptions, judgeClaim } from './judge.ts';

/** A witness, judged alone. */
export interface Testimony extends Witness, Objection {
  argument: Argument;
  /** What it would put in a claim that it refutes. It may come from a private source. */
  correction?: Candidate | undefined;
}

export interface Weighed {
  /** The argument that stands; in a tie, one against the claim. Where sources disagree, its frame holds its own alone. */
  winner: Argument;
  /** An argument of the other side, and why it lost; `tie` when it did not. */
  opponent?: { argument: Argument; lostOn: Preference | 'tie' };
  /** Present when sources disagree. */
  debate?: Debate<Testimony>;
  /** The claim is refuted, but what holds instead is in doubt, so nothing may be copied or rewritten. */
  isUnsettled?: boolean;
}

const CONVINCED = 0.8;
/** Against a passage with another figure for the claim's, "refuted" need only be likelier than the rest together. */
const CONVINCED_BY_FIGURE = 0.5;

/** Judges a claim on all its evidence and, where several sources each speak to it, lets them compete. */
export async function weighEvidence(
  query: EvidenceQuery,
  passages: Passage[],
  options: JudgeOptions,
): Promise<Weighed> {
  const { statement, language, question, topics } = query;
  const order = options.preferences.prefer;
  const joint = await judgeClaim(query, passages, options);
  if (joint.verdict === 'no-claim') return { winner: joint };
  const isOtherArticle = findStrangers(
    query,
    passages.filter((passage) => !isFocused(passage)),
  );
  const isStranger = (passage: Passage) => isOffSubject(passage) || isOtherArticle(passage);
  const reweigh = (isOut: (passage: Passage) => boolean) =>
    weighEvidence(
      query,
      passages.filter((passage) => !isOut(passage)),
      options,
    );
  const { chosen, telling, matches } = joint.frame;
  const isMisled = chosen.slice(0, Math.max(1, telling)).some(isStranger) || chosen.some(isOffSubject);
  if (joint.verdict === 'refuted' && isMisled) return reweigh(isStranger);
  if (joint.verdict !== 'refuted' && chosen.some(isAside)) {
    // "Toronto is the capital of Ontario" must not drown out what the article on Canada says of its capital.
    const own = await reweigh(isAside);
    if (own.winner.verdict === 'refuted' && own.winner.judgement.refuted >= CONVINCED) return own;
  }

  const witnesses = findWitnesses(
    query,
    matches.all.filter(({ passage }) => !isStranger(passage)),
    order,
  );
  if (witnesses.length < (joint.verdict === 'refuted' ? 1 : 2)) return { winner: joint };

  const claim = readScope(statement, language, [question, ...topics.slice(0, 3)].join(' '));
  const hear = async (witness: Witness) =>
    testify(witness, witnesses.length > 1 ? await judgeClaim(query, witness.passages, options) : joint);
  const heard = await Promise.all(witnesses.map(hear));
  const pros = heard.filter(isFor);
  const astray = heard.filter((one) => one.argument.verdict === 'refuted' && isAstray(one, pros, claim));
  // The article on another entity does not gainsay the subject's own.
  const isElsewhere = (one: Testimony) => one.passages.every(isAside);
  const mayObject = (one: Testimony) => !astray.includes(one) && (!isElsewhere(one) || pros.every(isElsewhere));
  const cons = heard.filter((one) => isAgainst(one, claim) && mayObject(one));
  if (cons.length) {
    const offers = await findOffers(query, cons, options);
    return decide(joint, { heard, pros, cons, astray, offers }, claim, order);
  }

  if (joint.verdict !== 'supported' && pros[0]) return { winner: pros[0].argument };
  if (joint.verdict !== 'refuted' || !astray.length) return { winner: joint };
  const strays = (passage: Passage) => (con: Testimony) =>
    [con.origin, ...con.copies].includes(passage.origin) &&
    isAstray({ ...con, scope: scopeOf(passage, language) }, [], claim);
  return reweigh((passage) => astray.some(strays(passage)));
}

function decide(
  joint: Argument,
  { heard, pros, cons, astray, offers }: Record<'heard' | 'pros' | 'cons' | 'astray' | 'offers', Testimony[]>,
  claim: Scope,
  order: Preference[],
): Weighed {
  // What is in dispute is no part of what the claim is about.
  const agreed = (terms: string[]) => terms.filter((term) => !cons.some(({ atIssue }) => atIssue.has(term)));
  const about = { ...claim, subject: agreed(claim.subject), limits: agreed(claim.limits), years: agreed(claim.years) };
  const prefer = createPrefer<Testimony>(order, (a, b) => isMoreSpecific(a, b, about));
  const result = debate(
    heard.filter((one) => pros.includes(one) || cons.includes(one)),
    {
      prefer,
      supports: isFor,
      differ: (a, b) => offers.includes(a) && offers.includes(b) && correctionsDiffer(a.correction, b.correction),
    },
  );
  const { winner, loser, outcome } = result;
  const rules = heard.filter((other) => prefer(winner, other) === 'specificity');
  // Sources may bear out together what none does alone, but a rule does not outvote its own exception.
  if (!pros.length && joint.verdict === 'supported' && !rules.length) return { winner: joint };
  // Specificity is read from the wording, which is not sure enough to overwrite what a newer source says.
  const isStale =
    !isFor(winner) &&
    (rules.some(({ origin }) => isNewer(origin, winner.origin)) || pros.some((pro) => mayRestate(winner, pro, claim)));
  if (!loser)
    return rules.length || astray.length ? { winner: winner.argument, isUnsettled: isStale } : { winner: joint };
  // A document that seems to contradict itself is likelier misread in parts than as a whole.
  if (outcome !== 'won' && winner.origin === loser.origin) return { winner: joint };

  const weighed = { winner: winner.argument, debate: result, isUnsettled: outcome === 'open' || isStale };
  const opponent = isFor(loser) === isFor(winner) ? pros[0] : loser;
  if (!opponent) return weighed;
  const [lostOn = 'tie'] = (isFor(opponent) ? cons : pros).flatMap((one) => prefer(one, opponent) ?? []);
  return { ...weighed, opponent: { argument: opponent.argument, lostOn: outcome === 'tie' ? 'tie' : lostOn } };
}

/** Of refutations that seem to differ, those that really say what they would put in the claim. */
async function findOffers(query: EvidenceQuery, cons: Testimony[], options: JudgeOptions): Promise<Testimony[]> {
  const offers = cons.map(async (con) => {
    const { correction, passages } = con;
    if (!correction || !cons.some((other) => correctionsDiffer(correction, other.correction))) return [];
    // Figures are compared exactly, but any name in a passage may be proposed for a wrong one.
    if (correction.kind === 'value') return [con];
    const statement = applyEdits(query.statement, [correction]);
    return (await judgeClaim({ ...query, statement }, passages, options)).verdict === 'supported' ? [con] : [];
  });
  return (await Promise.all(offers)).flat();
}

function testify(witness: Witness, argument: Argument): Testimony {
  if (argument.verdict !== 'refuted') return { ...witness, argument, atIssue: new Set() };
  const { frame, judgement } = argument;
  const { statement, language } = frame.input;
  const suspects = findSuspects(statement, language, judgement);
  const [worst] = suspects.toSorted((a, b) => b.suspicion - a.suspicion);
  const [correction] = proposeEdits({ statement, language, suspects, passages: frame.chosen, words: judgement.words });
  // A passage with a figure of its own disputes the claim's figure, whatever else it lacks.
  const disputed = (correction?.kind === 'value' && suspects.find((one) => overlaps(one, correction))) || worst;
  return {
    ...witness,
    argument,
    correction,
    atIssue: findTerms(disputed ? sliceOf(statement, disputed) : '', language),
  };
}

function isFor({ argument }: Testimony): boolean {
  return argument.verdict === 'supported' && argument.judgement.supported >= CONVINCED;
}

function isAgainst({ argument, correction, scope }: Testimony, claim: Scope): boolean {
  const hasFigure = correction?.kind === 'value' && differInFigure(claim, scope);
  return argument.verdict === 'refuted' && argument.judgement.refuted >= (hasFigure ? CONVINCED_BY_FIGURE : CONVINCED);
}
