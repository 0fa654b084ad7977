import type { Labelled } from '../../../domain/labelled.ts';
import type { Range } from '../../../domain/text.ts';
import { compareQuantities } from '../../quantities/compare-quantities.ts';
import type { Quantity } from '../../quantities/quantity.ts';
import { findNames } from '../../text/find-names.ts';
import { hasNegation } from '../../text/flip-negation.ts';
import { languageOf } from '../../text/language-of.ts';
import { wordSet } from '../../text/lexicon.ts';
import { oppositionOf } from '../../text/opposites.ts';
import { overlaps, sliceOf } from '../../text/ranges.ts';
import { type LabelledSentence, labelSentences } from '../training/label-sentences.ts';
import type { ReasoningClass } from './classes.ts';
import { coverage, type Grounds, isMoment, isRecord, openGrounds } from './grounds.ts';

const QUALIFIERS = wordSet('all every each some most mostly none only always usually any must may might guaranteed');
const COMPARING = /\b(?:than|twice|as \w+ as|(?:the|its|their) (?:most|least|\w{2,}est))\b/i;
const REPORTING = /\b(?:said|says?|according to|told|claim(?:s|ed)|argue[sd]|believes?|reckons?|thinks?)\b/i;
/** Negations in the other languages that are read. */
const FOREIGN_NEGATION = /(?<!\p{L})(?:nicht|kein\p{L}*|nie|ne|pas|aucune?|nunca|не|нет|нельзя)(?!\p{L})|[不没未无]/iu;
const TABLE_ROW = /^\s*\|.*\|\s*$/m;

/**
 * The class of reasoning that an answer most needs, guessed by rule from its first faulty sentence, or else from the
 * sentence that is furthest from the sources' wording. The answer's own `class` is not read.
 */
export async function classify(answer: Labelled): Promise<ReasoningClass> {
  if (answer.label === 'no-claims') return 'non-claim';
  const sentences = await labelSentences(answer);
  const faulty = sentences.find(({ outcomes }) => outcomes.includes('refuted') || outcomes.includes('unsupported'));
  const sentence = faulty ?? hardestOf(sentences.filter(({ outcomes }) => outcomes.length === 1));
  const groundsOf = openGrounds(answer.request, languageOf(answer.request));
  const grounds = await groundsOf(sentence?.frame.input.statement ?? answer.request.text);
  const faults = grounds.claim.words.filter((_, at) => faulty?.faultyWords?.[at]);
  const isSilent = faulty?.outcomes.join() === 'unsupported';
  return classifyFaults(grounds, faults, isSilent) ?? classifySentence(grounds);
}

function hardestOf(sentences: LabelledSentence[]): LabelledSentence | undefined {
  const share = ({ frame: { input }, places }: LabelledSentence) => input.evidenceTerms.length / (places.length || 1);
  return sentences.toSorted((a, b) => share(a) - share(b))[0];
}

/** By the words at fault; undefined when they say nothing of the class. */
function classifyFaults(grounds: Grounds, faults: Range[], isSilent: boolean): ReasoningClass | undefined {
  const { claim, language, sourceTerms } = grounds;
  const isFaulty = (range: Range) => faults.some((fault) => overlaps(fault, range));
  const value = claim.quantities.find(isFaulty);
  if (isSilent && (!value || faults.length > 0.7 * claim.words.length)) return 'invention';
  if (!faults.length) return undefined;
  if (value) return isMoment(value) ? 'date' : 'number';
  const words = faults.map((fault) => sliceOf(claim.text, fault).toLowerCase());
  const phrase = claim.text.slice(faults[0]?.start, faults.at(-1)?.end);
  if (words.some((word) => QUALIFIERS.has(word))) return 'qualifier';
  if (negates(phrase)) return 'negation';
  const names = findNames(claim.text, language).filter(isFaulty);
  if (names.length) {
    const isKnown = claim.words.every((word) => !isFaulty(word) || sourceTerms.has(word.term));
    return names.length > 1 && isKnown ? 'role' : 'entity';
  }
  if (words.some((word) => oppositionOf(word) === 'comparison')) return 'comparison';
  return words.some((word) => oppositionOf(word) === 'antonym') ? 'paraphrase' : undefined;
}

function classifySentence({ claim, passages, sources }: Grounds): ReasoningClass {
  const given = sources.flatMap(({ quantities }) => quantities);
  const reworked = claim.quantities.map((value) => reworkingOf(value, given)).find(Boolean);
  if (reworked) return reworked;
  if (COMPARING.test(claim.text)) return 'comparison';
  if (sources.some((source) => isRecord(source) || TABLE_ROW.test(source.text))) return 'structured';
  if (negates(claim.text) || negates(passages[0]?.text ?? '')) return 'negation';
  if (REPORTING.test(claim.text)) return 'role';
  if (claim.words.some((word) => QUALIFIERS.has(sliceOf(claim.text, word).toLowerCase()))) return 'qualifier';
  const isJoined = passages.length > 1 && coverage(claim, passages) - coverage(claim, passages.slice(0, 1)) > 0.35;
  return isJoined ? 'multi-sentence' : 'paraphrase';
}

/** What it takes to get a value from the sources' own; undefined when it is merely copied. */
function reworkingOf(value: Quantity, given: Quantity[]): ReasoningClass | undefined {
  const same = given.filter((other) => compareQuantities(value, other) === 'equal');
  if (same.some(({ unit }) => !unit || unit.id === value.unit?.id) || (value.number?.value === 1 && !value.unit))
    return undefined;
  if (isMoment(value) && !value.bound) return 'date';
  const isConverted = given.some(
    (other) => other.unit?.id !== value.unit?.id && compareQuantities(value, other) === 'compatible',
  );
  const isBounded = value.bound && value.bound !== 'about';
  return same.length || (isConverted && !isBounded) ? 'number' : 'arithmetic';
}

function negates(text: string): boolean {
  return hasNegation(text) || FOREIGN_NEGATION.test(text);
}
