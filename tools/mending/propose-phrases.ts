import type { Passage } from '../../domain/evidence.ts';
import type { Range } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';
import { findTerms, findWords, type Word } from '../text/words.ts';
import type { Candidate, Fault } from './candidate.ts';
import { isField, isKey } from './slots.ts';
import { isSetOff, isVerb, splitUnits, type Unit } from './units.ts';

const MOST_OWN = 4;
const MOST_FOUND = 6;
const PASSAGES = 3;

/** Some units of a text, with the ones on each side within its clause. */
interface Phrase extends Range {
  units: Unit[];
  before: Unit | undefined;
  after: Unit | undefined;
}

/** For the suspect words, what the evidence has between the same neighbours: "heart rate decreased in". */
export function proposePhrases(fault: Fault): Candidate[] {
  const { statement, language, suspects, passages } = fault;
  if (language === 'zh') return passages.slice(0, PASSAGES).flatMap((passage) => alignCharacters(fault, passage));
  const words = findWords(statement, language);
  const used = findTerms(statement, language);
  const values = findQuantities(statement, language);
  const names = findNames(statement, language).filter(({ start }) => start > 0 && language !== 'de');
  const doubted = phrasesOf(splitUnits(statement, language), MOST_OWN).filter((phrase) => {
    const own = words.filter((word) => word.content && overlaps(word, phrase));
    const innocent = own.filter((word) => !suspects.some((run) => overlaps(run, word)));
    const isWholeRun = suspects.some((run) => overlaps(run, phrase) && coversContent(phrase, run, words));
    if (hasVerb(phrase) && phrase.units.length > 2) return false;
    if (setsAgreement(phrase) || isField(sliceOf(statement, phrase), passages)) return false;
    return isWholeRun && innocent.length <= 1 && ![...values, ...names].some((value) => overlaps(value, phrase));
  });

  return passages.slice(0, PASSAGES).flatMap((passage, rank) => {
    if (passage.language !== language) return [];
    const passageWords = findWords(passage.text, language);
    return phrasesOf(splitUnits(passage.text, language), MOST_FOUND).flatMap((found) => {
      if (isKey(passage.text, found)) return [];
      const text = sliceOf(passage.text, found);
      const terms = [...findTerms(text, language)];
      const around = termsAround(passageWords, found);
      return doubted.flatMap((own): Candidate[] => {
        const ownTerms = findTerms(sliceOf(statement, own), language);
        if (terms.some((term) => used.has(term) && !ownTerms.has(term))) return [];
        const isNew = terms.some((term) => !ownTerms.has(term));
        const anchors = [anchor(own.before, found.before, language), anchor(own.after, found.after, language)];
        // "Free on" anchors as well as "free" does.
        const [ownLead, foundLead] = [leadOf(words, own), leadOf(passageWords, found)];
        const isLed = own.before?.joint === 'opener' && ownLead !== undefined && ownLead === foundLead;
        const isHeld = anchors.includes(2) || isLed;
        if (!anchors.every(Boolean) || !(isHeld || areTwins(own, found))) return [];
        // Outside English, nothing here tells a phrase of another length from one of another kind.
        if (
          ((!isNew || language !== 'en') && own.units.length !== found.units.length) ||
          hasVerb(own) !== hasVerb(found)
        )
          return [];

        const replacement = own.start ? uncapitalised(text, found) : withCaseOf(statement, text);
        const edit = withArticle(statement, { start: own.start, end: own.end, replacement }, language);
        const excess = Math.abs(own.units.length - found.units.length) / 2 + (own.units.length - 1) / 3;
        const surroundings = likeness(termsAround(words, own), around);
        const fit = (anchors[0] ?? 0) + (anchors[1] ?? 0) + surroundings - excess - rank / 2 - 2;
        const loose = !isHeld || own.units.length !== found.units.length;
        return [{ ...edit, fit, kind: 'words', loose, basis: { passage, text } }];
      });
    });
  });
}

/** Two verbs or two adjectives after the same word, as in "has thickened" and "has thinned". */
function areTwins(own: Phrase, found: Phrase): boolean {
  const [a, b] = [own, found].map(({ units, before }) => (units.length === 1 && before ? units[0]?.tag : undefined));
  return a === b && (a === 'VERB' || a === 'ADJ');
}

/** Every short run of units that no punctuation breaks. */
function phrasesOf(units: Unit[], longest: number): Phrase[] {
  return units.flatMap((opening, first) => {
    const phrases: Phrase[] = [];
    for (const [more, { end }] of units.slice(first, first + longest).entries()) {
      const next = units[first + more + 1];
      const [before, after] = [isSetOff(opening) ? undefined : units[first - 1], isSetOff(next) ? undefined : next];
      phrases.push({ start: opening.start, end, units: units.slice(first, first + more + 1), before, after });
      if (!after) break;
    }
    return phrases;
  });
}

function leadOf(words: Word[], { start }: Range): string | undefined {
  return words.findLast(({ content, end }) => content && end <= start)?.term;
}

function coversContent(phrase: Range, run: Range, words: Word[]): boolean {
  return words.every((word) => !word.content || !overlaps(word, run) || overlaps(word, phrase));
}

/** 2 for the same content word, 1 for the same function word or for two edges of a clause. */
function anchor(own: Unit | undefined, found: Unit | undefined, language: string): number {
  if (!own || !found) return Number(own === found || (own ?? found)?.joint === 'conjunction');
  const [a, b] = [own, found].map(({ word }) => [...findTerms(word, language)].join());
  return a && a === b ? 2 : Number(own.word === found.word);
}

/** A pronoun or a quantifier decides the form of the words after it. */
const setsAgreement = ({ units, after }: Phrase) =>
  !!after &&
  units.some(({ tag, word }) => tag === 'PRON' || word === 'neither' || (tag === 'DET' && !/^(?:an?|the)$/.test(word)));
const hasVerb = ({ units }: Phrase) => units.some(isVerb);

function uncapitalised(text: string, { start, units }: Phrase): string {
  return start === 0 && units[0]?.tag && units[0].tag !== 'PROPN' ? text.charAt(0).toLowerCase() + text.slice(1) : text;
}

/** Chinese has no spaces, so the neighbours are the character on each side. */
function alignCharacters({ statement, suspects, language }: Fault, passage: Passage): Candidate[] {
  const { text } = passage;
  const values = findQuantities(statement, language);
  const isSame = (a = '', b = '') => a === b || !/[\p{L}\p{N}]/u.test(a + b);
  return suspects.flatMap((run) => {
    if (passage.language !== language || run.end - run.start > MOST_FOUND) return [];
    if (values.some((value) => overlaps(value, run))) return [];
    return text.split('').flatMap((_, start) =>
      Array.from({ length: MOST_FOUND }, (_, more) => start + more + 1).flatMap((end): Candidate[] => {
        const replacement = text.slice(start, end);
        const [left, right] = [statement[run.start - 1], statement[run.end]];
        const isAnchored = /\p{L}/u.test((left ?? '') + (right ?? ''));
        if (!isAnchored || !isSame(left, text[start - 1]) || !isSame(right, text[end])) return [];
        if (!/^\p{L}+$/u.test(replacement)) return [];
        const fit = 2 - Math.abs(replacement.length - (run.end - run.start)) / 2;
        const basis = { passage, text: replacement };
        return [{ start: run.start, end: run.end, replacement, fit, kind: 'words', basis }];
      }),
    );
  });
}
