import type { Replacement } from '../domain/text.ts';
import { suspicionOf } from '../tools/judging/suspects.ts';
import { type Candidate, editsOf } from '../tools/mending/candidate.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { proposeCuts } from '../tools/mending/propose-cuts.ts';
import { proposeEdits } from '../tools/mending/propose-edits.ts';
import { proposeNames } from '../tools/mending/propose-names.ts';
import { proposeNegations, proposeOpposites } from '../tools/mending/propose-opposites.ts';
import { proposePhrases } from '../tools/mending/propose-phrases.ts';
import { proposeRoles } from '../tools/mending/propose-roles.ts';
import { proposeSentence } from '../tools/mending/propose-sentence.ts';
import { proposeValues } from '../tools/mending/propose-values.ts';
import { sparesQuotations } from '../tools/mending/quotations.ts';
import { applyEdits, composeEdits } from '../tools/text/edits.ts';
import type { Judged } from './assess.ts';
import { faultOf } from './candidates.ts';
import { isRestricted, isSurelyFaulty, SURE } from './certainty.ts';
import type { Menders, OpenFault } from './menders.ts';

const CORRECTORS = [proposeValues, proposeNames, proposePhrases, proposeRoles, proposeOpposites, proposeNegations];
const MOST = { errors: 3, proposed: 10, judged: 5, cuts: 8, judgedCuts: 4 };
/** New words with less suspicion than this are right, even if something else in the sentence is still wrong. */
const CLEARED = 0.25;
const WELL_FITTING = 5;
/** How likely an edited sentence may be to be garbled, beyond what the original is. */
const GARBLED = 0.3;

/** A statement after some edits. */
export interface Attempt {
  /** On the original statement. */
  edits: Replacement[];
  taken: Candidate[];
  judged: Judged;
}

/** The ways to mend a sentence in place. Each gives the smallest edits after which the statement is supported. */
export function createSentenceMender(block: string, fault: OpenFault, menders: Menders) {
  const { assessor, judgeFor } = menders;
  const { sentence } = fault;
  const { language } = fault.query;
  const start: Attempt = { edits: [], taken: [], judged: fault };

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
      if (!proofread || !(candidate.loose || candidate.kind === 'flip' || candidate.kind === 'words')) return [draft];
      const [before, after] = await Promise.all([statement, draft.statement].map((text) => proofread(text, language)));
      const garbled = (after?.garbled ?? 1) - (before?.garbled ?? 0) * (1 - GARBLED);
      if (process.env.DBG) console.log('    read', garbled.toFixed(2), candidate.fit.toFixed(1), draft.statement);
      return garbled < (candidate.loose ? GARBLED : 2 * GARBLED) ? [{ ...draft, garbled }] : [];
    });
    return (await Promise.all(drafts)).flat();
  }

  async function judge(from: Attempt, { candidate, edits, statement }: Draft): Promise<Attempt[]> {
    const judged = await assessor.reconsider(fault, statement);
    if (process.env.DBG)
      console.log('    judge', candidate.kind, candidate.fit.toFixed(1), (judged as any)?.winner?.support, statement);
    return judged && judged.verdict !== 'unchecked' ? [{ edits, taken: [...from.taken, candidate], judged }] : [];
  }
  type Draft = Awaited<ReturnType<typeof readable>>[number];

  async function correct(from: Attempt): Promise<Attempt | undefined> {
    const { winner } = from.judged;
    if (winner.judgement.refuted < (from === start ? SURE.refuted : SURE.again)) return undefined;
    // Beside a private passage, any other change could tell what it says.
    const candidates = proposeEdits(faultOf(from.judged), isRestricted(from.judged) ? undefined : CORRECTORS);
    const drafts = (await readable(from, candidates.slice(0, MOST.proposed))).slice(0, MOST.judged);
    const attempts = (await Promise.all(drafts.map((draft) => judge(from, draft)))).flat();
    const merit = (one: Attempt) => one.judged.winner.support - doubtOf(one) + (one.taken.at(-1)?.fit ?? 0) / 30;
    const [best] = attempts.sort((a, b) => merit(b) - merit(a));
    if (!best || isMended(best)) return best;
    // Part of a repair proves nothing by itself, so it must fit well.
    return doubtOf(best) < CLEARED && (best.taken.at(-1)?.fit ?? 0) >= WELL_FITTING ? best : undefined;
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
    const whole = corrected && (await search(corrected));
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
    return draft && (await judge(start, draft)).find(isMended);
  }

  const placed = (attempt: Attempt | undefined) => attempt && { ...attempt, edits: place(attempt.edits) ?? [] };
  return {
    /** Corrects and cuts. */
    edit: async () => placed(await search(start)),
    /** Puts the evidence's own sentence in its place. */
    restate: async () => placed(await restate()),
  };
}

function isMended({ judged, taken }: Attempt): boolean {
  const isReworded = taken.some(({ kind, loose }) => kind === 'flip' || (loose && kind !== 'cut'));
  const needed = isReworded ? SURE.reworded : SURE.mended;
  return taken.length > 0 && judged.verdict === 'supported' && judged.winner.judgement.supported >= needed;
}

function isCut({ taken }: Attempt): boolean {
  return taken.some(({ kind }) => kind === 'cut');
}

/** The suspicion of the words that were last put in. */
function doubtOf({ judged, taken }: Attempt): number {
  const { start = 0, replacement = '' } = taken.at(-1) ?? {};
  return suspicionOf(judged.winner.judgement.words, { start, end: start + replacement.length });
}
