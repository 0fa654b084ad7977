import { isInDictionary } from './find-named-subjects.ts';
import { findNames } from './find-names.ts';
import { OWNERS } from './lexicon.ts';
import { hasNumber } from './sentence-shape.ts';
import { join, slice, type Traced } from './traced-text.ts';

/** The subject of the last sentence, and the pronouns that could mean nothing else. English only. */
export interface Referent {
  text: string;
  pronouns: readonly string[];
}

const OPENING_PRONOUN = /^(?:(he|she|it|they)|(his|her|its|their))(?=[ '’])/i;
const DUMMY_IT =
  /^it(?: \w+)? (?:seems|appears|takes|took|depends|turns out|looks|sounds|helps|means|comes down|rain\w*|snow\w*)\b|^it(?:['’]s| is| was| \w+ (?:be|been|take)|\w*)\b(?:n['’]t)?(?: \S+){0,6} (?:to|that|who|whether|if|when|how|why|worth|time)\b|^it was (?:an?|the) /i;
/** Verbs that describe their subject, so that it stays the topic. */
const THING =
  /^((?:The (?:[\p{L}\d'’-]+ ){1,4}?)|(?:[\p{Lu}\d][\p{L}\d&.-]* ){1,4})(is|was|are|were|costs|weighs|measures|holds|lasts|runs|stands|covers|opened|opens|matures) (.*)/u;
const COMPETING_NOUN =
  /\b(?:an?|the|its|this|that|your|his|her|their|one|which|who|born|died)\b|\p{Lu}\p{Ll}(?<!\d \p{Lu}+\p{Ll})/u;
const HUMAN = /^(?: \([^()]*\))? (?:was born|died|married|studied|graduated|retired|said|wrote)\b/;
const CALENDAR_DATE = /\b(?:Jan|Febr)uary|\b(?:March|April|May|June|July|August|October)\b|\b(?:Sept|Nov|Dec)ember/g;

/** Puts the referent in place of a pronoun that opens the sentence, if it can mean nothing else. */
export function resolvePronoun(sentence: Traced, referent: Referent | undefined): Traced {
  const pronoun = openingPronoun(sentence.text);
  if (!pronoun || !referent?.pronouns.includes(pronoun.subject)) return sentence;
  const rest = slice(sentence, pronoun.length);
  if (pronoun.possessive) return join([referent.text, pronoun.subject === 'they' ? "'" : "'s", rest]);
  return /^['’](?!s)/.test(rest.text) ? sentence : join([referent.text, expandContraction(rest)]);
}

/** The pronoun that opens a sentence and points back, in its subject form. */
function openingPronoun(text: string): { subject: string; possessive: boolean; length: number } | undefined {
  const match = OPENING_PRONOUN.exec(text);
  if (!match || /^(?:IT|ITS|HE)$/.test(match[0]) || (match[1] && DUMMY_IT.test(text))) return undefined;
  const word = match[0].toLowerCase();
  return { subject: OWNERS[word] ?? word, possessive: Boolean(match[2]), length: word.length };
}

/** What a pronoun that opens the next sentence could safely stand for. `names` are those met so far. */
export function nextReferent(
  sentence: string,
  referent: Referent | undefined,
  names: readonly string[],
): Referent | undefined {
  const pronoun = openingPronoun(sentence);
  if (pronoun) {
    if (!referent?.pronouns.includes(pronoun.subject)) return undefined;
    const stays = /he$/.test(pronoun.subject)
      ? !pronoun.possessive
      : !pronoun.possessive && !competes(sentence.slice(pronoun.length));
    return stays ? { text: referent.text, pronouns: [pronoun.subject] } : undefined;
  }
  const person = findPerson(sentence, names);
  const [, subject = '', verb = '', rest = ''] = THING.exec(sentence) ?? [];
  const thing = subject.trim();
  const plural = verb === 'are' || verb === 'were';
  const isTopic =
    thing &&
    !/\b(?:of|in|on|for|to|and|that|which|who|only|best|most|first|reason|answer|problem)\b/.test(thing) &&
    (thing.startsWith('The ') || findNames(sentence, 'en')[0]?.start === 0) &&
    (!plural || /^[^'’]*s$/.test(thing)) &&
    // "The mood is calm. It has a garden." is about something named earlier.
    (/.\p{Lu}|^(?!The )/u.test(thing) || hasNumber(rest) || !/^(?:is|was|are|were)$/.test(verb)) &&
    !competes(` ${verb} ${rest}`);
  const pronouns = isTopic ? [plural ? 'they' : 'it'] : [];
  if (person) return { text: person, pronouns: ['he', 'she', ...(thing === person ? pronouns : [])] };
  return isTopic ? { text: thing, pronouns } : undefined;
}

/** The one thing that a question such as "Who was Kepler?" is about. */
export function referentOfQuestion(question: string): Referent | undefined {
  const [, asks = '', name] = /^(who (?:is|was)|what (?:is|was)|tell me about) (.{1,60}?)[.?]?$/i.exec(question) ?? [];
  const [found] = findNames(question, 'en');
  if (!name || !found || question.slice(found.start, found.end) !== name) return undefined;
  return { text: name, pronouns: /^who/i.test(asks) ? ['he', 'she'] : ['he', 'she', 'it'] };
}

/** "It is a museum" names the subject again; any other noun phrase is a rival for the next "it". */
function competes(predicate: string): boolean {
  return COMPETING_NOUN.test(predicate.replace(/^(?: is| was|['’]s) an? /, '').replace(CALENDAR_DATE, ''));
}

/** The name that opens the sentence, when every other name in it is a place or an adjective. */
function findPerson(sentence: string, names: readonly string[]): string | undefined {
  const [first, ...others] = findNames(sentence, 'en');
  if (
    first?.start !== 0 ||
    !/^(?: \([^()]*\))? (?!(?:and|or|in|on|at|to|of|for|from|with|as) )\p{Ll}/u.test(sentence.slice(first.end))
  )
    return undefined;
  if (/\b(?:by|him|whose|father|mother|son|daughter|wife|husband|brother|sister)\b|\bher\b/.test(sentence))
    return undefined;
  const harmless = others.every(({ start }) =>
    /\b(?:in|at|near|an?) $/.test(sentence.slice(Math.max(0, start - 6), start)),
  );
  const hasRival = /(?<!\b(?:is|was|as|became) )\b(?:an?|the|his) (?:\w+ )?\w+(?:er|or|ist|ian|man|ent)\b/.test(
    sentence,
  );
  if (!harmless || hasRival) return undefined;
  // "Grief" has a capital as "Baker" has, so such a word must be known as a name, or do what only people do.
  const name = sentence.slice(0, first.end);
  const isKnown = names.some((one) => one.endsWith(` ${name}`)) || HUMAN.test(sentence.slice(first.end));
  return isKnown || name.includes(' ') || !isInDictionary(name) ? name : undefined;
}

/** After a noun, "'s" would read as a possessive. */
function expandContraction(rest: Traced): Traced {
  if (!/^['’]s /.test(rest.text)) return rest;
  return join([
    /^..(?: \w+ly| also)? (?:been|got|had|won|written|become|\w+ed (?:an?|the|\d+))\b/.test(rest.text) ? ' has' : ' is',
    slice(rest, 2),
  ]);
}
