import { isFocused } from '../tools/evidence/focused-passage.ts';
import { proposeDenial } from '../tools/fact-checks/propose-denial.ts';
import { findReply } from '../tools/mending/flip-reply.ts';
import { isWorkedOut } from '../tools/mending/may-be-right.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { restoreQuotation, sparesQuotations } from '../tools/mending/quotations.ts';
import { abstains } from '../tools/text/abstains.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Reading } from '../tools/text/read-block.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Attempt } from './attempt.ts';
import { faultOf } from './candidates.ts';
import { isInvented, isRestricted, SURE, wordsAtFault } from './certainty.ts';
import { mendFromGraph } from './mend-from-graph.ts';
import { alignReply } from './mend-reply.ts';
import { createSentenceMender } from './mend-sentence.ts';
import type { Mend, Menders, OpenFault } from './menders.ts';

/** Other languages are checked, but how they write numbers is not known here, and the judge is untested on them. */
const MENDED_LANGUAGES = new Set(['en', 'ru', 'zh', 'de', 'fr', 'es']);

/** No source need back "call an ambulance", and a reader may be the worse for its loss. */
const SENDS_FOR_HELP =
  /\b(?:call|dial|contact|see|consult|ask|seek|get|go to|(?:talk|speak|check) (?:to|with)) (?:[\w'’-]+ ){0,3}(?:911|999|112|988|emergency|ambulance|doctor|physician|pharmacist|medical|poison|vet|lawyer|crisis)\b/i;
const FIRST_PERSON = /\b(?:I|[Mm]y)\b/;
const UNNAMED = /^(?:He|She|His|Her)\b/;
/** A passage that shares this many terms with a sentence is likely to tell of the same thing. */
const TELLING_TERMS = 2;

export function mayEdit(fault: OpenFault): boolean {
  const { query, winner, isUnsettled, passages } = fault;
  // To take out "The passages do not say" would make an answer look surer than it is.
  if (!MENDED_LANGUAGES.has(query.language) || winner.held || isUnsettled || abstains(query.statement)) return false;
  if (winner.verdict === 'supported') return true;
  if (winner.verdict === 'unsupported' && (SENDS_FOR_HELP.test(query.statement) || isDictated(fault))) return false;
  return !mayMeanAnother(fault) && !isWorkedOut(faultOf(fault), passages, query.question);
}

/** Of "He died in 1919", any person's article has another date, and only a guess says whose is meant. */
function mayMeanAnother(fault: OpenFault): boolean {
  const { statement, language, question = '' } = fault.query;
  const [passage] = fault.winner.frame.chosen;
  if (!passage || !isFocused(passage) || !UNNAMED.test(statement)) return false;
  const asked = findTerms(question, language);
  const title = [...findTerms(passage.origin.title ?? '', language)];
  if (title.length && title.every((term) => asked.has(term))) return false;
  const told = findTerms(passage.text, language);
  return [...findTerms(statement, language)].filter((term) => told.has(term)).length < TELLING_TERMS;
}

/** A letter that was drafted for the user says what they asked it to, and no source knows of that. */
function isDictated(fault: OpenFault): boolean {
  const { statement, questionTerms } = fault.winner.frame.input;
  return FIRST_PERSON.test(statement) && wordsAtFault(fault).every(({ term }) => questionTerms.includes(term));
}

/** The ladder of repairs, cheapest first. `reading` is the state before the block. */
export async function mendFault(
  block: string,
  fault: OpenFault,
  reading: Reading,
  menders: Menders,
): Promise<Mend | 'remove' | undefined> {
  if (fault.winner.conflicts) return mendFromGraph(block, fault, fault.winner.conflicts);
  const copied = mendCopied(block, fault);
  if (copied) return copied;
  if (fault.winner.verdict === 'supported') return undefined;
  if (fault.recalled?.decides) return denyMyth(block, fault);

  const { range } = fault.sentence;
  const reply = findReply(sliceOf(block, range), fault.query.language);
  if (reply?.isBare) {
    if (fault.winner.judgement.refuted < SURE.reply || isRestricted(fault)) return undefined;
    const edits = reply.edits.map((edit) => ({
      ...edit,
      start: range.start + edit.start,
      end: range.start + edit.end,
    }));
    return { kind: 'correction', edits };
  }

  const withReply = async (attempt: Attempt | undefined): Promise<Mend | undefined> => {
    if (!attempt) return undefined;
    const { taken, edits, judged } = attempt;
    const isTurned = taken.some(({ kind }) => kind !== 'cut' && kind !== 'value');
    return {
      kind: taken.every(({ kind }) => kind === 'cut') ? 'removal' : 'correction',
      edits: [...(await alignReply(block, fault, isTurned, reading, menders.assessor)), ...edits],
      passages: taken.flatMap(({ basis }) => basis?.passage ?? []),
      lessons: taken.flatMap(({ lesson }) => lesson ?? []),
      isPartial: judged.verdict !== 'supported',
    };
  };
  const mender = createSentenceMender(block, fault, menders);
  const edited = await withReply(await mender.edit());
  if (edited) return edited;

  const isRefuted = fault.verdict === 'refuted';
  if (!isRefuted && (await isInvented(fault, menders))) return 'remove';
  const mayRewrite = isRefuted || (menders.unsupported === 'remove' && menders.assessor.closedWorld);
  const rewritten = mayRewrite ? await menders.rewrite?.(block, fault) : undefined;
  if (rewritten) return { kind: 'rewrite', edits: rewritten };
  return isRefuted ? withReply(await mender.restate()) : undefined;
}

function denyMyth(block: string, { sentence, query }: OpenFault): Mend | undefined {
  const denial = query.language === 'en' ? proposeDenial(sentence.statement) : undefined;
  const edits = denial && placeEdit(block, sentence, denial);
  return edits && sparesQuotations(sentence, edits, []) ? { kind: 'correction', edits } : undefined;
}

/** What had to be copied, and was not: a quotation's words, its speaker, the source that a mark names. */
function mendCopied(block: string, { exact = [], winner, query }: OpenFault): Mend | undefined {
  const open = winner.frame.chosen.filter(({ origin }) => !origin.private && origin.authority > 0);
  const mends = exact.flatMap(({ range, mend, evidence }) => {
    if (mend === undefined) return [];
    if (mend === 'restore') return restoreQuotation(block, range, open, query.language) ?? [];
    const [{ passage } = { passage: undefined }] = evidence;
    return passage && !passage.origin.private ? { edit: { ...range, replacement: mend.replacement }, passage } : [];
  });
  if (!mends.length) return undefined;
  const edits = mends.map(({ edit }) => edit).sort((a, b) => a.start - b.start);
  return { kind: 'correction', edits, passages: mends.map(({ passage }) => passage) };
}
