import type { FindAnswers } from '../../domain/encoder.ts';
import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { applyEdits } from '../text/edits.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';
import { findTerms } from '../text/words.ts';
import { type Candidate, type Fault, worstSuspects } from './candidate.ts';
import { isField, isKey, isListed } from './slots.ts';
import { isNoun, isSetOff, isVerb, splitUnits, type Unit } from './units.ts';

const MOST_UNITS = 4;
const PASSAGES = 3;
const LIKELY = 0.2;
const ARTICLE = /^(?:an?|the) /i;

/** The noun phrase in question, and the preposition before it. */
interface Gap extends Range {
  preposition: Unit | undefined;
}

/** Asks an extractive question-answering model what stands in the place of a suspect English noun phrase. */
export async function proposeAnswers(fault: Fault, findAnswers: FindAnswers): Promise<Candidate[]> {
  const { statement, language } = fault;
  const passages = fault.passages.slice(0, PASSAGES).filter((passage) => passage.language === 'en');
  const gap = language === 'en' && passages.length ? findGap(fault) : undefined;
  if (!gap) return [];

  const asking = applyEdits(statement, [{ ...gap, replacement: 'what' }]).replace(/[.!]$/, '');
  const [, label] = /([^:,]+): what$/.exec(asking) ?? [];
  const question = label ? `What kind of ${label.trim().toLowerCase()}?` : `${asking}?`;
  const context = passages.map(({ text }) => text).join(' ');
  const [asked, own] = [findTerms(question, language), findTerms(sliceOf(statement, gap), language)];
  const contextUnits = splitUnits(context, language);
  const answers = (await findAnswers(question, context)).filter(({ probability }) => probability >= LIKELY);
  return answers.flatMap(({ probability, ...found }) => {
    // "Aluminium frame" answers "Frame: what?" with its first word.
    const units = contextUnits.filter((unit) => overlaps(unit, found));
    const fresh = units.slice(0, units.findLastIndex(({ word }) => !hasAny(word, asked)) + 1);
    const text = context.slice(fresh[0]?.start, fresh.at(-1)?.end ?? 0).replace(/(?<=\p{Ll}{3})\.$/u, '');
    const passage = passages.find((one) => one.text.includes(text));
    if (!passage || !isNounPhrase(fresh) || isKey(context, found) || hasAny(text, asked)) return [];
    if ([...findTerms(text, language)].every((term) => own.has(term))) return [];
    const next = contextUnits[contextUnits.indexOf(fresh.at(-1) as Unit) + 1];
    const isModifier = isNoun(next) && !isSetOff(next);
    const lead = isModifier ? '' : passage.text.slice(0, passage.text.indexOf(text));
    return fill(statement, gap, text, lead).map((edit): Candidate => {
      return { ...edit, fit: 4 * probability, kind: 'words', loose: true, basis: { passage, text } };
    });
  });
}

function findGap(fault: Fault): Gap | undefined {
  const { statement, language, passages } = fault;
  const [suspect] = worstSuspects(fault);
  const all = splitUnits(statement, language);
  const marked = all.filter((unit) => suspect && overlaps(unit, suspect));
  // After an article, a verb is a participle: "a failed migration".
  const governs = (unit: Unit) => unit.tag === 'ADP' || (isVerb(unit) && all[all.indexOf(unit) - 1]?.tag !== 'DET');
  const units = marked.slice(marked.findLastIndex(governs) + 1);
  const [first, last] = [units[0], units.at(-1)];
  if (!first || !last || !isNounPhrase(units)) return undefined;
  const before = all.slice(0, all.indexOf(first));
  const isHead = !isNoun(all[all.indexOf(last) + 1]) && isNoun(last);
  const opening = (isHead && before.at(-1)?.tag?.match(/DET|PRON/) && before.pop()) || first;
  const gap = { start: opening.start, end: last.end };
  const isValue = findQuantities(statement, language).some((value) => overlaps(value, gap));
  if (isValue || isField(sliceOf(statement, gap), passages) || isListed(statement, gap)) return undefined;
  return { ...gap, preposition: before.at(-1)?.tag === 'ADP' ? before.at(-1) : undefined };
}

/** With the answer's own preposition, and with the source's: "in the post" becomes "by text message". */
function fill(statement: string, { start, end, preposition }: Gap, text: string, lead: string) {
  const [, theirs, article = ''] = /(?:\b(in|on|at|by|via|with|from|through|as) )?\b((?:an?|the) )?$/i.exec(lead) ?? [];
  const hasOwn = /\b(?:an?|the|its|his|her|your|their) $/i.test(statement.slice(0, start));
  const words = (article + text).replace(ARTICLE, (found) => (hasOwn ? '' : found.toLowerCase()));
  const plain = withArticle(statement, { start, end, replacement: start ? words : withCaseOf(statement, words) }, 'en');
  if (!preposition?.start || !theirs || theirs.toLowerCase() === preposition.word) return [plain];
  return [plain, { start: preposition.start, end, replacement: `${theirs.toLowerCase()} ${words}` }];
}

function isNounPhrase(units: Unit[]): boolean {
  const last = units.at(-1);
  const isPlain = units.every((unit, at) => !unit.joint && unit.tag !== 'AUX' && !(at && isSetOff(unit)));
  return units.length <= MOST_UNITS && isPlain && (isNoun(last) || last?.tag === 'ADJ');
}

function hasAny(text: string, terms: Set<string>): boolean {
  return [...findTerms(text, 'en')].some((term) => terms.has(term));
}
