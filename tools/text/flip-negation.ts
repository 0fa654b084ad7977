import type { Range, Replacement } from '../../domain/text.ts';
import { wordSet } from './lexicon.ts';
import { nearestFirst } from './nearest-first.ts';
import { AUXILIARY } from './sentence-shape.ts';
import { tagWords } from './tag-words.ts';
import { conjugate, readThirdPerson, readVerb } from './verbs.ts';
import { withArticle } from './with-article.ts';
import { withCaseOf } from './with-case-of.ts';

/** A word, a number or a punctuation mark, in lower case. */
interface Token extends Range {
  word: string;
  capital: boolean;
}
/** Replaces `count` tokens, from the one that the rule was given. */
type Rewrite = [count: number, words: string];
/** At 0 stands the word in question, or its tag, and at -1 the one before; past the sentence's ends both are empty. */
type Lookup = (offset: number) => string;
type Rule = (at: Lookup, tagAt: Lookup) => Rewrite[];

const AUXILIARIES = new Set([...AUXILIARY.split('|'), 'am', 'shall']);
const CONTRACTED: Record<string, string> = { "can't": 'can', cannot: 'can', "won't": 'will', "shan't": 'shall' };
const DO_FORMS = new Map([
  ['do', 'base'],
  ['does', 'third'],
  ['did', 'past'],
] as const);
const NEGATIONS = wordSet('not no never neither nor none nothing nobody cannot');
const ADVERBS = wordSet('also already still always even ever yet just often then now');
const SUBJECTS = wordSet('i you we they');
/** What follows one of these is a noun, an infinitive or a participle. */
const NOT_BEFORE_VERB = wordSet(`a an the this these those its his her their your our my no any some all each every many
  several few more most other both such of to in on at for with by from as about into without be been being having and or`);
const OBJECT_OPENERS = wordSet('a an the its his her their your our my that it them him you us to');
const UNCOUNTED =
  /(?:[^su]s|ing|ness|wi-?fi|access|evidence|information|support|music|data|damage|water|money|sugar|people|children)$/;
/** Words that need a negation before them, and what stands in their place without it. */
const AFFIRMED = new Map(Object.entries({ any: 'some', anything: 'something', anyone: 'someone' }));

/**
 * The ways to add a negation to a clause of an English sentence or to take one away, the nearest to `near` first.
 * A rare verb is known only in the present tense, where its base is plain.
 */
export function flipNegation(sentence: string, near: Range = { start: 0, end: 0 }): Replacement[] {
  const tokens = Array.from(
    sentence.matchAll(/[\p{L}\d]+(?:['’-][\p{L}\d]+)*|[^\s*_]/gu),
    ({ 0: text, index }): Token => {
      const word = text.toLowerCase().replace('’', "'");
      return { start: index, end: index + text.length, word, capital: /^\p{Lu}/u.test(text) };
    },
  );
  const tags = new Map(tagWords(sentence).map(({ end, tag }) => [end, tag]));
  const edits = tokens.flatMap(({ start, capital }, index) => {
    const at = (offset: number) => tokens[index + offset]?.word ?? '';
    const tagAt = (offset: number) => tags.get(tokens[index + offset]?.end ?? -1) ?? '';
    // A capital inside a sentence marks a name, such as May or Will.
    if (capital && /[\p{L}\d,]/u.test(at(-1))) return [];
    return RULES.flatMap((rule) => rule(at, tagAt)).flatMap(([count, words]) => {
      const last = tokens[index + count - 1];
      if (!last) return [];
      const edit = { start, end: last.end, replacement: withCaseOf(sentence.charAt(start), words) };
      const stranded = tokens.slice(index + count, index + count + 3).find(({ word }) => AFFIRMED.has(word));
      if (!stranded || isNegation(words.split(' ')[1] ?? '') || isNegation(words.split(' ')[0] ?? '')) return [edit];
      const replacement = edit.replacement + sentence.slice(edit.end, stranded.start) + AFFIRMED.get(stranded.word);
      return [{ start, end: stranded.end, replacement }];
    });
  });
  return nearestFirst(edits, near);
}

export function hasNegation(text: string): boolean {
  return text.split(/[^\p{L}'’]+/u).some(isNegation);
}

function isNegation(word: string): boolean {
  return NEGATIONS.has(word.toLowerCase()) || /n['’]t$/i.test(word);
}

const isAdverb = (word: string) => ADVERBS.has(word) || /[^ip]ly$|rily$/.test(word);
const isWord = (word: string) => /^[\p{L}\d$£€]/u.test(word);
const isParticiple = (word: string) =>
  word === 'been' || /[^e]ed$|greed$/.test(word) || !!readVerb(word)?.forms.includes('participle');

/** Whether the "have" at `offset` makes a perfect. In "has heated floors" the participle describes the noun. */
function isPerfect(at: Lookup, tagAt: Lookup, offset: number): boolean {
  const next = offset + (isAdverb(at(offset + 1)) ? 2 : 1);
  return isParticiple(at(next)) && !(tagAt(next) === 'ADJ' && /NOUN|ADJ|VERB/.test(tagAt(next + 1)));
}

/** "is not" and "isn't" to "is"; "does not cover" to "covers". */
const affirmAuxiliary: Rule = (at) => {
  const contracted = Object.hasOwn(CONTRACTED, at(0)) ? CONTRACTED[at(0)] : /^(.+)n't$/.exec(at(0))?.[1];
  const auxiliary = contracted ?? at(0);
  const count = contracted ? 1 : 2;
  const isAuxiliary = AUXILIARIES.has(auxiliary) || /'(?:s|re|m|ll|ve)$/.test(auxiliary);
  if (!isAuxiliary || (!contracted && at(1) !== 'not') || ['only', 'just'].includes(at(count))) return [];
  const form = DO_FORMS.get(auxiliary as 'do');
  if (!form) return [at(count) === 'yet' ? [count + 1, `${auxiliary} already`] : [count, auxiliary]];
  const adverb = isAdverb(at(count)) ? [at(count).replace(/^yet$/, 'already')] : [];
  const verb = at(count + adverb.length);
  if (!/^[a-z]+$/.test(verb) || SUBJECTS.has(verb)) return [[count, auxiliary]];
  return [[count + adverb.length + 1, [...adverb, conjugate(verb)[form]].join(' ')]];
};

/** "no longer" and "still"; "never" and "no" taken away. */
const flipAdverb: Rule = (at) => {
  if (at(0) === 'no' && at(1) === 'longer') return at(2) === 'than' ? [] : [[2, 'still']];
  const isVerbal = AUXILIARIES.has(at(-1)) || readVerb(at(1));
  if (at(0) === 'still') return isVerbal && !isNegation(at(1)) && !isNegation(at(2)) ? [[1, 'no longer']] : [];
  if (at(0) === 'never' && /^[a-z]+$/.test(at(1)))
    return [
      [2, at(1)],
      [1, 'always'],
    ];
  return [];
};

/** "has no fee" to "has a fee"; "has no parking" to "has some parking". */
const affirmNoun: Rule = (at) => {
  if (at(0) !== 'no' || !/^\p{L}/u.test(at(1)) || /^(?:longer|more|less|fewer|later|earlier|matter|one)$/.test(at(1)))
    return [];
  const isNoun = (word: string) => /^\p{L}/u.test(word) && !NOT_BEFORE_VERB.has(word) && !AUXILIARIES.has(word);
  const isUncounted = UNCOUNTED.test(at(1)) || (isNoun(at(2)) && UNCOUNTED.test(at(2)));
  const article = withArticle('a ', { start: 2, end: 2, replacement: at(1) }, 'en').start ? 'a' : 'an';
  return [[1, isUncounted ? 'some' : article]];
};

/** "is" to "is not"; "can" to "cannot". */
const negateAuxiliary: Rule = (at, tagAt) => {
  const word = at(0);
  const isContracted = /^(?:it's|there's|\w+'(?:re|ll))$/.test(word);
  if (!isContracted && (!AUXILIARIES.has(word) || !isWord(at(-1)))) return [];
  const next = isAdverb(at(1)) ? at(2) : at(1);
  const isTaken =
    [at(-1), at(1), next].some(isNegation) || [at(-1), at(1)].some((near) => /^(?:still|only)$/.test(near));
  if (isTaken || !isWord(next) || AUXILIARIES.has(at(-1)) || /^(?:to|a|the|also|nor)$/.test(at(-1))) return [];
  if (/^ha(?:s|ve|d)$/.test(word) && !isPerfect(at, tagAt, 0)) return [];
  if (DO_FORMS.has(word as 'do') && !readVerb(next)?.forms.includes('base')) return [];
  const negated = word === 'can' ? 'cannot' : `${word} not`;
  return [[/^(?:also|already)$/.test(at(1)) ? 2 : 1, negated]];
};

/** "covers" to "does not cover". */
const negateVerb: Rule = (at, tagAt) => {
  const dropped = at(0) === 'also' || at(0) === 'already' ? 1 : 0;
  const verb = readVerb(at(dropped)) ?? (isFirstVerb(tagAt, dropped) ? readThirdPerson(at(dropped)) : undefined);
  const next = at(dropped + 1);
  const before = isAdverb(at(-1)) ? at(-2) : at(-1);
  if (!verb || verb.base === 'do' || /^(?:also|already|still|only|longer)$/.test(at(-1))) return [];
  const isGoverned =
    AUXILIARIES.has(before) || isNegation(before) || /'|^\d/.test(before) || readVerb(before)?.base === 'get';
  const isBlocked = AUXILIARIES.has(next) || isNegation(next) || /^(?:of|by|only)$/.test(next);
  if (isGoverned || isBlocked || !isWord(before)) return [];
  if (verb.base === 'have' && isPerfect(at, tagAt, dropped)) return [];
  const hasObject = OBJECT_OPENERS.has(next);
  const isJoined =
    before === 'and' && isWord(next) && (hasObject || /^(?:offer|provide|include|have|serve|accept)$/.test(verb.base));
  if (NOT_BEFORE_VERB.has(before) && !isJoined) return [];
  const isPronoun = SUBJECTS.has(before) || /^(?:he|she|it)$/.test(before);
  if (!/VERB|AUX/.test(tagAt(dropped)) && !isPronoun && !hasObject) return [];
  const fits = {
    // A noun of the same spelling ends its clause or stands before the real verb.
    does:
      verb.forms.includes('third') &&
      (isPronoun || (isWord(next) && !readVerb(next)?.forms.includes('past') && next !== 'and')),
    do:
      verb.forms.includes('base') &&
      (SUBJECTS.has(before) || (/[^su]s$/.test(before) && !readVerb(before) && isWord(next))),
    // After a noun, a participle opens a phrase such as "a shop opened in 1990".
    did:
      verb.forms.includes('past') &&
      !verb.forms.includes('base') &&
      (isPronoun || hasObject || !verb.forms.includes('participle') || !isNearAuxiliary(at)),
  };
  const auxiliary = Object.entries(fits).find(([, fit]) => fit)?.[0];
  return auxiliary ? [[dropped + 1, `${auxiliary} not ${verb.base}`]] : [];
};

/** After another verb of its clause, what the tagger calls a verb is often a plural: "to receive calls". */
function isFirstVerb(tagAt: Lookup, offset: number): boolean {
  for (let before = offset - 1; !/^(?:PUNCT|SCONJ|)$/.test(tagAt(before)); before--)
    if (/VERB|AUX/.test(tagAt(before))) return false;
  return tagAt(offset) === 'VERB';
}

/** Whether an auxiliary stands nearby in the same clause, which makes a past form a participle. */
function isNearAuxiliary(at: Lookup): boolean {
  return [-1, 1].some((step) => {
    for (let offset = step; Math.abs(offset) <= 8 && isWord(at(offset)); offset += step)
      if (AUXILIARIES.has(at(offset))) return true;
    return false;
  });
}

const RULES = [affirmAuxiliary, flipAdverb, affirmNoun, negateAuxiliary, negateVerb];
