import { FactmendError } from '../domain/errors.ts';
import type { Replacement } from '../domain/text.ts';
import { type Candidate, editsOf } from '../tools/mending/candidate.ts';
import { CORRECTORS } from '../tools/mending/correctors.ts';
import { needsClosedWorld } from '../tools/mending/may-be-right.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { proposeAnswers } from '../tools/mending/propose-answers.ts';
import { proposeCuts } from '../tools/mending/propose-cuts.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { proposeSentence } from '../tools/mending/propose-sentence.ts';
import { proposeValues } from '../tools/mending/propose-values.ts';
import { sparesQuotations } from '../tools/mending/quotations.ts';
import { applyEdits, composeEdits } from '../tools/text/edits.ts';
import { hasNegation } from '../tools/text/flip-negation.ts';
import { type Attempt, dodges, doubtOf, isCut, isFirm, isMended, isRival, repeatsFlip } from './attempt.ts';
import { faultOf } from './candidates.ts';
import { isRestricted, isSurelyFaulty, SURE } from './certainty.ts';
import type { Menders, OpenFault } from './menders.ts';

const MOST = { errors: 3, proposed: 10, judged: 5, cuts: 8, judgedCuts: 4 };
/** New words with less suspicion than this are right, even if something else in the sentence is still wrong. */
const CLEARED = 0.25;
/** "Decreased" tells more than "did not increase", which the judge finds as true. */
const DENIAL = 0.3;
/** How likely an edited sentence may be to be garbled, beyond what the original is. */
const GARBLED = 0.3;

/** The ways to mend a sentence in place. Each gives the smallest edits after which the statement is supported. */
export function createSentenceMender(block: string, fault: OpenFault, menders: Menders) {
  const { assessor, judgeFor, findAnswers } = menders;
  const { sentence } = fault;
  const { language } = fault.query;
  const start: Attempt = { edits: [], taken: [], judged: fault };
  const open = { ...fault, passages: fault.passages.filter(({ origin }) => !origin.private) };

  function place(edits: Replacement[]): Replacement[] | undefined {
    const parts = edits.map((edit) => placeEdit(block, sentence, edit));
    if (!parts.every((part) => part !== undefined)) return undefined;
    const placed = parts.flat();
    const isDisjoint = placed.every(({ start }, at) => start >= (placed[at - 1]?.end ?? 0));
    return isDisjoint && sparesQuotations(sentence, placed, faultOf(fault).passages) ? placed : undefined;
  }

  /** The candidates that can be placed and read well, each with how garbled it looks. */
  async function readable(from: Attempt, candidates: Candidate[]) {
    const { proofread } = await judgeFor([language]);
    const { statement } = from.judged.query;
    const drafts = candidates.map(async (candidate) => {
      const edits = composeEdits(sentence.statement, from.edits, editsOf(candidate));
      const draft = { candidate, edits, statement: applyEdits(statement, editsOf(candidate)), garbled: 0 };
      if (!place(edits) || (candidate.loose && !proofread)) return [];
      if (!proofread || candidate.kind === 'value') return [draft];
      const [before, after] = await Promise.all([statement, draft.statement].map((text) => proofread(text, language)));
      const garbled = (after?.garbled ?? 1) - (before?.garbled ?? 0) * (1 - GARBLED);
      return garbled < (candidate.loose ? GARBLED : 2 * GARBLED) ? [{ ...draft, garbled }] : [];
    });
    return (await Promise.all(drafts).catch(noneWithoutModel)).flat();
  }

  async function judge(from: Attempt, { candidate, edits, statement }: Draft): Promise<Attempt[]> {
    const judged = await assessor.reconsider(fault, statement);
    if (!judged || judged.verdict === 'unchecked') return [];
    const attempt = { edits, taken: [...from.taken, candidate], judged };
    return candidate.kind !== 'cut' && (await reveals(attempt)) ? [] : [attempt];
  }

  /** Words from an open source give a private one away when only the private one says that they belong there. */
  async function reveals(attempt: Attempt): Promise<boolean> {
    if (!attempt.judged.winner.frame.chosen.some(({ origin }) => origin.private)) return false;
    const judged = await assessor.reconsider(open, attempt.judged.query.statement);
    if (!judged || judged.verdict === 'unchecked') return true;
    return (
      judged.verdict !== 'supported' && (judged.verdict === 'refuted' || doubtOf({ ...attempt, judged }) >= CLEARED)
    );
  }
  type Draft = Awaited<ReturnType<typeof readable>>[number];

  async function bestOf(from: Attempt, candidates: Candidate[]): Promise<Attempt | undefined> {
    const fair = candidates.filter(
      (one) =>
        !dodges(from.judged, one) && (assessor.closedWorld || !needsClosedWorld(one, from.judged.query.statement)),
    );
    const drafts = (await readable(from, fair.slice(0, MOST.proposed))).slice(0, MOST.judged);
    const trials = drafts.map(async (draft) =>
      (await judge(from, draft)).map((attempt) => {
        const merit = attempt.judged.winner.support - doubtOf(attempt) + draft.candidate.fit / 30;
        const denies = draft.candidate.kind === 'flip' && hasNegation(draft.candidate.replacement);
        return { attempt, merit: merit - Math.max(0, draft.garbled) / 2 - (denies ? DENIAL : 0) };
      }),
    );
    const [best, ...others] = (await Promise.all(trials)).flat().sort((a, b) => b.merit - a.merit);
    return best && !others.some(({ attempt }) => isRival(attempt, best.attempt)) ? best.attempt : undefined;
  }

  /** The question-answering model is loaded only for what nothing cheaper mends. */
  async function ask(): Promise<Attempt | undefined> {
    const isSure = assessor.closedWorld && fault.winner.judgement.refuted >= SURE.refuted;
    if (!findAnswers || !isSure || isRestricted(fault)) return undefined;
    const best = await bestOf(start, await proposeAnswers(faultOf(fault), findAnswers));
    return best && isMended(best) ? best : undefined;
  }

  async function correct(from: Attempt): Promise<Attempt | undefined> {
    const { winner } = from.judged;
    const { refuted } = winner.judgement;
    const isSure = refuted >= (from === start ? SURE.refuted : SURE.again);
    const isWrongFigure = assessor.closedWorld && refuted >= SURE.figure && 1 - winner.support >= SURE.wrong;
    if (!isSure && !isWrongFigure) return undefined;
    // Beside a private passage, any other change could tell what it says.
    const proposers = isRestricted(from.judged) ? undefined : CORRECTORS;
    const candidates = proposeEdits(faultOf(from.judged), isSure ? proposers : [proposeValues]);
    const best = await bestOf(
      from,
      from === start ? candidates : candidates.filter((one) => isFirm(one) && !repeatsFlip(from, one)),
    );
    if (!best || isMended(best)) return best;
    return doubtOf(best) < CLEARED && best.taken.every(isFirm) ? best : undefined;
  }

  async function cut(from: Attempt): Promise<Attempt | undefined> {
    const { evidenceTerms } = from.judged.winner.frame.input;
    const tried: Attempt[] = [];
    for (const seams of proposeCuts(faultOf(from.judged), evidenceTerms).slice(0, MOST.cuts)) {
      const cost = ({ garbled, candidate }: Draft) => garbled - candidate.fit / 2;
      const [best] = (await readable(from, seams)).sort((a, b) => cost(a) - cost(b));
      const [attempt] = best ? await judge(from, best) : [];
      if (attempt && isMended(attempt)) return attempt;
      if (attempt && tried.push(attempt) === MOST.judgedCuts) break;
    }
    return tried[0];
  }

  /** Goes on through the sentence's other errors. A detail that may not be cut stays, if all else is then right. */
  async function search(from: Attempt): Promise<Attempt | undefined> {
    if (isMended(from)) return from;
    if (from.taken.length === MOST.errors) return undefined;
    const corrected = await correct(from);
    const whole = (corrected && (await search(corrected))) ?? (from === start ? await ask() : undefined);
    if (whole) return whole;

    const mayCut = await isSurelyFaulty(from.judged, menders, from.taken.length > 0 && isCut(from));
    const mayStay = from !== start && from.judged.verdict === 'unsupported' && !isCut(from);
    const shorter = mayCut || mayStay ? await cut(from) : undefined;
    const rest = shorter && (await search(shorter));
    return rest && (mayCut ? rest : from);
  }

  async function restate(): Promise<Attempt | undefined> {
    const isSure = fault.winner.judgement.refuted >= SURE.restated;
    if (!assessor.closedWorld || !isSure || sentence.kind !== 'prose' || isRestricted(fault)) return undefined;
    const [draft] = await readable(start, proposeSentence(faultOf(fault)));
    const passage = draft?.candidate.basis?.passage;
    // A correction contradicts what it corrects; some other true sentence does not.
    const against = passage && (await assessor.reconsider({ ...fault, passages: [passage] }, sentence.statement));
    if (!draft || against?.verdict !== 'refuted' || against.winner.judgement.refuted < SURE.restated) return undefined;
    return (await judge(start, draft)).find(isMended);
  }

  const placed = (attempt: Attempt | undefined) => attempt && { ...attempt, edits: place(attempt.edits) ?? [] };
  return {
    /** Corrects and cuts. */
    edit: async () => placed(await search(start)),
    /** Puts the evidence's own sentence in its place. */
    restate: async () => placed(await restate()),
  };
}

/** A model that is lost in the middle of a repair leaves the fault unmended, and the report still comes. */
function noneWithoutModel(error: unknown): never[] {
  if (error instanceof FactmendError && error.code === 'model-unavailable') return [];
  throw error;
}
