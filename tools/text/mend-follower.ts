import type { Replacement, Sentence } from '../../domain/text.ts';
import { innerConnective, openingConnective, opensWithLink, withCapital } from './connectives.ts';
import { findNames } from './find-names.ts';
import { findSubject } from './find-subject.ts';
import { leansBack, nextWords, type Pointer, pointerAt } from './lean-back.ts';
import { sliceOf } from './ranges.ts';
import { endingBy, type Plan } from './removal-plan.ts';
import { tagWords } from './tag-words.ts';
import { findTerms } from './words.ts';

/** "This week" and "this guide" point outside the text. */
const OUTSIDE = /^(?:year|month|week|weekend|morning|season|guide|article|answer|summary|overview|recipe)$/i;
/** These need something of their kind before them. */
const FURTHER = /^(?:another|others?|the other)\b/i;
/** How much of the text that stays is searched for a noun. */
const LOOK_BACK = 5;

/**
 * The edits that let the sentence after each run of doomed ones stand alone. Where there are none, the doomed sentence
 * that it needs is spared.
 */
export function mendFollowers(plan: Plan): Replacement[] {
  const { block, all, going, after, spared } = plan;
  const doomed = new Set(going);
  const staying = all.filter((sentence) => !doomed.has(sentence));
  const edits: Replacement[] = [];
  let follower: Follower | undefined;
  let goneFrom = Infinity;
  // Backwards, since a sentence that is spared is the follower of the one before it.
  for (const sentence of going.toReversed()) {
    const { start, end } = sentence.range;
    const count = endingBy(staying, start);
    const earlier = staying.slice(Math.max(0, count - LOOK_BACK), count);
    const isLastOfRun = goneFrom === Infinity || /\p{L}/u.test(block.slice(end, goneFrom));
    if (isLastOfRun) {
      edits.push(...editsOf(block, follower));
      follower = followerOf(plan, sentence, earlier);
    }
    const endsBlock = isLastOfRun && !/\p{L}/u.test(block.slice(end, end + 200));
    const isNeeded = endsBlock ? leansBack(after, 0) : follower && !standsWithout(plan, follower, sentence, earlier);
    goneFrom = isNeeded ? Infinity : start;
    if (isNeeded) spared.add(sentence);
  }
  return [...edits, ...editsOf(block, follower)];
}

interface Follower {
  at: number;
  /** Nothing stays before it. */
  isFirst: boolean;
  pointer: Pointer | undefined;
  /** What its pronoun stood for, once that is known. */
  referent?: string;
}

function followerOf({ block, before }: Plan, { range, kind }: Sentence, earlier: Sentence[]): Follower | undefined {
  const at = nextWords(block, range.end);
  if (at === undefined) return undefined;
  const isFirst = !earlier.length && (kind === 'item' || !/\p{L}/u.test(before));
  return { at, isFirst, pointer: pointerAt(block, at) };
}

function standsWithout(plan: Plan, follower: Follower, sentence: Sentence, earlier: Sentence[]): boolean {
  const { block, mayRestate } = plan;
  const { at, pointer, referent } = follower;
  const opening = openingConnective(block, at);
  if (opensWithLink(block, at) && !opening) return false;
  const from = opening?.end ?? at;
  if (!earlier.length && FURTHER.test(block.slice(from, from + 12))) return false;
  if (!pointer || referent) return true;
  if (pointer.kind === 'demonstrative') return pointsPast(plan, pointer, sentence, earlier);

  const sharesPronoun = (other: Sentence | undefined) =>
    other && pointerAt(block, nextWords(block, other.range.start) ?? other.range.start)?.word === pointer.word;
  if (pointer.kind === 'other')
    return /^(?:она?|они|er|sie|ils?|elles?|él|ella|[他她它])$/.test(pointer.word) && !!sharesPronoun(sentence);
  if (sharesPronoun(sentence)) return true;

  const previous = earlier.at(-1);
  const [subject, topic] = [sentence, previous].map((one) => one && findSubject(withoutLabel(one.statement)));
  if (!subject) return false;
  const isContested = subject.contested.includes(pointer.word);
  if (!subject.pronouns.includes(pointer.word)) {
    // "They" can stand for one person or firm, and only a name draws "it" away from the subject before.
    const hasRival =
      pointer.word === 'it' ? namesRival(sliceOf(block, sentence.range)) : isContested || pointer.word === 'they';
    return !!sharesPronoun(previous) && !hasRival;
  }
  if (isContested) return false;
  if (topic?.text === subject.text && !topic.contested.includes(pointer.word)) return true;
  if (!mayRestate || block.charAt(pointer.end) !== ' ') return false;
  follower.referent = subject.text;
  return true;
}

/** Whether "this" and its noun mean something other than what the doomed sentence speaks of. */
function pointsPast({ block, before }: Plan, { start }: Pointer, sentence: Sentence, earlier: Sentence[]): boolean {
  const [first, ...words] = tagWords(block.slice(start, start + 100));
  const phrase = words.slice(
    0,
    Math.max(
      0,
      words.findIndex(({ tag }) => !/NOUN|PROPN|ADJ/.test(tag)),
    ),
  );
  const noun = phrase.at(-1)?.text;
  if (first?.tag !== 'DET' || !noun) return false;
  const [term = ''] = findTerms(noun, 'en');
  const mentions = (text: string) => findTerms(text, 'en').has(term);
  if (mentions(sentence.statement)) return false;
  return OUTSIDE.test(noun) || mentions(before.slice(-1000)) || earlier.some(({ statement }) => mentions(statement));
}

/** A plural that opens a sentence ("Guests can") looks like a name, as does the noun of "free Wi-Fi"; "it" means neither. */
function namesRival(sentence: string): boolean {
  const text = sentence.replace(/^\p{Lu}\p{Ll}+s(?= \p{Ll}+(?<!s|ed) )/u, 'They');
  const words = tagWords(text);
  return findNames(text, 'en').some(({ start }) => words.findLast(({ end }) => end <= start)?.tag !== 'ADJ');
}

const withoutLabel = (statement: string) => statement.replace(/^[^:]{1,60}: /, '');

function editsOf(block: string, follower: Follower | undefined): Replacement[] {
  if (!follower) return [];
  const { at, isFirst, pointer, referent } = follower;
  const [opening, inner] = [openingConnective(block, at), innerConnective(block, at)].map((connective) =>
    connective?.kind === 'linking' || isFirst ? connective : undefined,
  );
  const edits: Replacement[] = inner && inner.start >= (opening?.end ?? 0) ? [inner] : [];
  if (!pointer || !referent) return opening ? [withCapital(block, opening), ...edits] : edits;

  const owned = pointer.word === 'they' && referent.endsWith('s') ? "'" : "'s";
  const words = referent + (pointer.kind === 'possessive' ? owned : '');
  if (opening?.end === pointer.start) return [{ start: opening.start, end: pointer.end, replacement: words }, ...edits];
  const replacement = pointer.start === at ? words : words.replace(/^The /, 'the ');
  return [...(opening ? [withCapital(block, opening)] : []), { ...pointer, replacement }, ...edits];
}
