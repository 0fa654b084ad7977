import type { Replacement } from '../../domain/text.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { wordSet } from '../text/lexicon.ts';
import { sliceOf } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';
import { followsComma, isNoun, isSetOff, isVerb, type Unit } from './units.ts';

/** One way to take some units out and join what is left. */
export interface Seam {
  edits: Replacement[];
  /** How much less likely it is to be right than a cut between two punctuation marks. */
  doubt: number;
}

/** The units from `first` to `last` of a statement. */
export interface Stretch {
  statement: string;
  language: string;
  units: Unit[];
  first: number;
  last: number;
}

/** Each calls for a second half, which must not be cut from it. */
const CORRELATIVES = wordSet('both either neither between whether sowohl entweder zwischen entre между');
/** Without its adjective or phrase, one of these says nothing. */
const VAGUE = wordSet(`atmosphere ambiance ambience vibe setting environment experience place spot choice option way
  time amount number variety range selection level role reviews feedback service prices capacity rating right availability`);
/** Without its date, one of these says nothing. */
const DATED = wordSet('born founded established built opens closes starts ends begins expires dates scheduled held');
const SUBORDINATES = wordSet('to until that which who when if because where');
const SINGULAR: Record<string, string> = { are: 'is', were: 'was', have: 'has' };
/** Parts of speech that call for the words after them. */
const GOVERNS = /^(?:ADP|SCONJ|DET|PRON|PART|AUX)$/;
const LONGEST_ITEM = 7;

const drop = (start: number, end: number): Replacement => ({ start, end, replacement: '' });

/** The ways to cut a stretch that could be a phrase, clause, list item or modifier; none when it could not be. */
export function cutUnits(stretch: Stretch): Seam[] {
  if (isCounted(stretch)) return [];
  const seams = [...cutFollowing(stretch), ...cutLeading(stretch), ...cutModifier(stretch)];
  return seams.flatMap((seam) => [seam, ...withSingularVerb(stretch, seam)]);
}

/** "Four kinds: city, touring, cargo and electric" cannot lose one. */
function isCounted({ statement, language, units, first }: Stretch): boolean {
  const colon = units.findLastIndex(({ gap }, at) => at <= first && /[:：—]/.test(gap));
  const items = units.slice(colon + 1).filter((unit) => followsComma(unit) || unit.joint === 'conjunction').length + 1;
  const lead = statement.slice(0, units[colon]?.start ?? 0);
  return items > 1 && findQuantities(lead, language).some(({ kind, value }) => kind === 'number' && value === items);
}

/** What hangs on the words before it goes with the comma or space before it. */
function cutFollowing(stretch: Stretch): Seam[] {
  const { statement, units, first, last } = stretch;
  const [before, opening, closing, after] = [units[first - 1], units[first], units[last], units[last + 1]];
  if (!before || !opening || !closing || before.joint || closing.joint || /[:：)）]/.test(opening.gap)) return [];
  const cut = drop(before.end, closing.end);
  if (/[(（]/.test(opening.gap)) {
    const isWhole = statement.slice(cut.start).search(/[)）]/) === cut.end - cut.start;
    return isWhole ? [{ edits: [drop(cut.start, cut.end + 1)], doubt: 0 }] : [];
  }
  const isParticiple = isNoun(before) && opening.tag === 'VERB' && /(?:ing|ed)$/.test(opening.word);
  const opens = isSetOff(opening) || opening.joint || isParticiple;
  const isClosed = !after || isSetOff(after);
  if (!opens || !(isClosed || after.joint || isVerb(after)) || isSecondHalf(stretch)) return [];
  if (isMainClause(stretch) || (!isClosed && GOVERNS.test(closing.tag ?? ''))) return [];
  // A phrase straight after a verb is mostly its complement: "is located in", "comes with".
  const isComplement = opening.joint === 'opener' && !isSetOff(opening) && (isVerb(before) || before.tag === 'ADJ');
  const isBound = opening.joint === 'opener' && !isSetOff(opening);
  if (isBound && (VAGUE.has(before.word) || /^(?:to|as)$/.test(opening.word))) return [];
  // The second half of "on Saturday, 14 March" or "in Orlow, Maine" cannot stand without the preposition.
  const isHalf = closing.isMoment ? after?.isMoment : closing.tag === 'PROPN' && after?.tag === 'PROPN';
  if (isBound && isHalf && followsComma(after) && !isVerb(units[last + 2])) return [];
  // A date is no complement: "died on 8 March".
  const isDate = before.tag === 'VERB' && !DATED.has(before.word) && closing.isMoment && last === first + 1;
  if (isComplement && after?.joint !== 'opener' && !isDate) return [];

  const doubt = (isSetOff(opening) || opening.joint === 'conjunction' ? 0 : 0.3) + (isClosed ? 0 : 0.5);
  if (opening.joint === 'conjunction') return withLastConjunction(stretch, { edits: [cut], doubt });
  if (!isSetOff(opening) || !after || after.gap !== opening.gap) return [{ edits: [cut], doubt }];
  const [keepingMark, droppingMark] = [[cut], [drop(cut.start, cut.end + after.gap.trimEnd().length)]];
  if (after.joint === 'conjunction')
    return [{ edits: commaBefore(units, first - 1) ? keepingMark : droppingMark, doubt }];
  const dashes = [{ ...drop(cut.start, after.start), replacement: ' ' }];
  return (followsComma(after) ? [droppingMark, keepingMark] : [dashes]).map((edits) => ({ edits, doubt }));
}

/** What follows an opening "Once…," or "In 2019," is the sentence itself. */
function isMainClause({ units, first }: Stretch): boolean {
  const [lead, opening] = [units[0], units[first]];
  const isFirstPause = units.findIndex((unit, at) => at > 0 && isSetOff(unit)) === first;
  return isFirstPause && !opening?.joint && (lead?.joint === 'opener' || lead?.tag === 'SCONJ' || lead?.tag === 'ADP');
}

function isSecondHalf({ units, first }: Stretch): boolean {
  const earlier = units.slice(Math.max(0, first - 12), first).map(({ word }) => word);
  const { word, joint } = units[first] as Unit;
  if (joint !== 'conjunction') return word === 'to' && earlier.includes('from');
  return earlier.some((one, at) => CORRELATIVES.has(one) || (one === 'not' && earlier[at + 1] === 'only'));
}

/** The unit that opens the list item in which the unit at `at` stands, if a comma comes before that item. */
function commaBefore(units: Unit[], at: number): Unit | undefined {
  const item = units.slice(Math.max(1, at - LONGEST_ITEM + 1), at + 1);
  const opening = item.findLast(isSetOff);
  const isItem =
    followsComma(opening) && !item.slice(item.indexOf(opening as Unit)).some((u) => u.joint === 'conjunction');
  // After an opening phrase, the comma is followed by the subject and its verb.
  const rest = isItem ? item.slice(item.indexOf(opening as Unit) + 1) : [];
  const holdsClause = rest.some((unit, place) => isVerb(unit) && place + 1 < rest.length && !/ing$/.test(unit.word));
  return isItem && !opening?.joint && !holdsClause ? opening : undefined;
}

/** When a list loses its last item, the conjunction moves to the item before. */
function withLastConjunction({ statement, units, first, language }: Stretch, plain: Seam): Seam[] {
  const conjunction = units[first] as Unit;
  const item = commaBefore(units, first - 1);
  if (!item || /^(?:but|а|но|aber|mais|pero)$/.test(conjunction.word)) return [plain];
  const keepsComma = followsComma(conjunction) && commaBefore(units, units.indexOf(item) - 1);
  const space = language === 'zh' ? '' : ' ';
  const replacement = `${keepsComma ? ',' : ''}${space}${sliceOf(statement, conjunction)}${space}`;
  const moved = { start: item.start - item.gap.length, end: item.start, replacement };
  return [
    { edits: [moved, ...plain.edits], doubt: plain.doubt },
    { ...plain, doubt: plain.doubt + 0.2 },
  ];
}

/** An opening phrase or the first item of a list goes with the comma or conjunction after it. */
function cutLeading(stretch: Stretch): Seam[] {
  const { statement, language, units, first, last } = stretch;
  const [before, opening, closing, after] = [units[first - 1], units[first], units[last], units[last + 1]];
  if (!opening || !closing || !after || after.joint === 'conjunction' || opening.joint === 'conjunction') return [];
  const isJoined = closing.joint === 'conjunction' && !isSetOff(after);
  if (!isJoined && (!followsComma(after) || closing.joint)) return [];
  // In "until it is set and it is brown" or "claims of theft and fraud", the conjunction joins the inner parts.
  const inner = units.slice(first + 1, last).filter(({ word, tag }) => SUBORDINATES.has(word) || tag === 'ADP');
  const isInner = inner.some(({ word }) => SUBORDINATES.has(word) || (word === 'of' && !isVerb(after)));
  if (isJoined && isInner && !isSetOff(closing)) return [];
  if (!before) return [{ edits: [openWith(stretch)], doubt: 0.2 }];
  const isGoverned = !before.tag || isVerb(before) || GOVERNS.test(before.tag);
  const follows =
    /[:：]/.test(opening.gap) ||
    (isSetOff(opening) ? isJoined && isMainClause(stretch) : isGoverned || isVerb(opening));
  if (!follows || CORRELATIVES.has(before.word) || (after.joint && after.word !== opening.word)) return [];

  const next = sliceOf(statement, after);
  const cut = withArticle(statement, { start: opening.start, end: after.end, replacement: next }, language);
  const edit = cut.replacement === next ? drop(opening.start, after.start) : cut;
  // Two items take no comma before their conjunction.
  const second = units
    .slice(last + 2, last + 2 + LONGEST_ITEM)
    .find((unit) => isSetOff(unit) || unit.joint === 'conjunction');
  const isPair = !isJoined && second?.joint === 'conjunction' && followsComma(second);
  if (!isJoined && !units.slice(last + 2).some(({ joint }) => joint === 'conjunction')) return [];
  const comma = isPair ? [drop(second.start - second.gap.length, second.start - second.gap.length + 1)] : [];
  return [{ edits: [edit, ...comma], doubt: before.word === 'of' ? 0.6 : 0.3 }];
}

/** Gives the sentence its new first word, and a pronoun there the subject that the cut takes away. */
function openWith({ statement, units, last }: Stretch): Replacement {
  const after = units[last + 1] as Unit;
  const from = units[0]?.joint === 'opener' ? 1 : 0;
  const verb = units.findIndex(isVerb);
  const subject = units.slice(from, verb);
  const hasSubject =
    verb > from && verb <= last && isNoun(subject.at(-1)) && !subject.some((u) => u.joint || isSetOff(u));
  const isPronoun = /^(?:it|he|she|they)$/.test(after.word);
  const [opening = after, closing = after] = hasSubject && isPronoun ? [subject[0], subject.at(-1)] : [];
  const words = statement.slice(opening.start, closing.end);
  const replacement = /^\p{Ll}\p{Lu}/u.test(words) ? words : withCaseOf(statement, words);
  const kept = opening === after ? words.length - 1 : 0;
  return { start: 0, end: after.end - kept, replacement: replacement.slice(0, replacement.length - kept) };
}

/** An English adjective or adverb before the word that it describes. */
function cutModifier({ statement, language, units, first, last }: Stretch): Seam[] {
  const [before, opening, after] = [units[first - 1], units[first], units[last + 1]];
  const cut = units.slice(first, last + 1);
  if (!before || !opening || !after || isSetOff(after) || after.joint || cut.length > 4) return [];
  const describes = ({ tag, word, joint }: Unit, at: number) =>
    (joint === 'conjunction' && at > 0 && at < cut.length - 1) ||
    /^(?:ADJ|ADV)$/.test(tag ?? '') ||
    (tag === 'NOUN' && after.tag === 'ADJ') ||
    /.-\p{L}|ed$/u.test(word);
  const isAdverb = cut.every(({ tag }) => tag === 'ADV') && (isVerb(after) || after.tag === 'ADJ');
  const isAttribute = (isNoun(after) || after.tag === 'ADJ') && !VAGUE.has(after.word);
  if (!cut.every(describes) || !(isAdverb || isAttribute) || before.tag === 'ADV') return [];
  // After "no", the rest would deny more; and "street parking and lot parking" needs both its modifiers.
  const isRepeated = units.some((unit) => unit !== after && unit.word === after.word);
  if (isRepeated || hasNegation(statement.slice(0, opening.start).replace(/.*[,;:]/, ''))) return [];
  if (followsComma(opening))
    return before.tag === 'ADJ' ? [{ edits: [drop(before.end, after.start - 1)], doubt: 0.4 }] : [];
  const next = sliceOf(statement, after);
  const edit = withArticle(statement, { start: opening.start, end: after.end, replacement: next }, language);
  return [{ edits: [edit.replacement === next ? drop(opening.start, after.start) : edit], doubt: 0.4 }];
}

/** "Parking and Wi-Fi are free" may lose one of its two subjects. */
function withSingularVerb({ units, first, last }: Stretch, { edits, doubt }: Seam): Seam[] {
  const verb = units.slice(last + 1, last + 5).find(isVerb);
  const replacement = verb && SINGULAR[verb.word];
  const dropsConjunction = units.slice(first, last + 1).some(({ word }) => word === 'and');
  const isFree = verb && edits.every(({ end }) => end <= verb.start);
  if (!replacement || !dropsConjunction || !isFree) return [];
  return [{ edits: [...edits, { start: verb.start, end: verb.end, replacement }], doubt }];
}
