import model from 'wink-eng-lite-web-model';
import winkNLP, { type WinkMethods } from 'wink-nlp';
import type { Range } from '../../domain/text.ts';
import { findNames } from './find-names.ts';
import { sliceOf } from './ranges.ts';
import { type Tagged, tagWords } from './tag-words.ts';
import { readVerb, withoutS } from './verbs.ts';

/** How much of a sentence is read. */
const LONGEST = 400;
/** A number that belongs to the name, and an aside. */
const AFTER_NAME = /^(?: \d{1,4}\b)?(?:, [^,]{1,100},| \([^()]{1,80}\))?/;
/** As a table cell or a list item is read: "Mars, Moons: 2". */
const LABEL = /^[^:.]{0,60}: /;
const SUBORDINATE = /^(?:Although|Though|When|While|After|Before|Because|If|Once|Since|As|Despite) /;
const JOINED = /^ (?:and|or) (?:the )?$/;

let dictionary: WinkMethods | undefined;

/** The names that are the subject of the first clause, or own it. Outside English, only a name that opens the sentence. */
export function findNamedSubjects(whole: string, language: string): Range[] {
  const sentence = whole.slice(0, LONGEST);
  const names = findNames(sentence, language).filter((name) => !isPlainOpener(sentence, name, language));
  if (language !== 'en' || !names.length) return names.filter(({ start }) => start === 0);

  const words = tagWords(sentence);
  const isVerb = (word?: Tagged) =>
    !!word && /^\p{Ll}/u.test(word.text) && (/VERB|AUX/.test(word.tag) || !!readVerb(word.text));
  const main = SUBORDINATE.test(sentence) || words[0]?.tag === 'VERB' ? sentence.indexOf(', ') + 1 : 0;
  const opensClause = ({ start }: Range) => {
    const before = words.filter((word) => word.start >= main && word.end <= start);
    const from = before.findLastIndex(({ text, tag }) => /^[,;:]$/.test(text) || tag.endsWith('CONJ'));
    return !before.some(isVerb) && before.slice(from + 1).every(({ tag }) => tag !== 'ADP');
  };
  const isFollowedByVerb = (name: Range, at: number): boolean => {
    const next = names[at + 1];
    if (next && JOINED.test(sentence.slice(name.end, next.start))) return isFollowedByVerb(next, at + 1);
    const end = name.end + (AFTER_NAME.exec(sentence.slice(name.end))?.[0].length ?? 0);
    const [word, after] = words.filter(({ start, tag }) => start >= end && tag !== 'ADV');
    // The tagger takes "dates" in "Holm dates from 1274" for a noun.
    const isThirdPerson =
      /^[a-z]+s$/.test(word?.text ?? '') && /DET|NUM|ADP/.test(after?.tag ?? '') && !words.some(isVerb);
    return isThirdPerson || (isVerb(word) && !word?.text.endsWith('ing'));
  };
  const isOwnerOrLabel = ({ start, end }: Range) =>
    start <= 'The '.length && (/^['’]/.test(sentence.slice(end)) || LABEL.test(sentence.slice(end)));
  return names.filter((name, at) => opensClause(name) && (isFollowedByVerb(name, at) || isOwnerOrLabel(name)));
}

/** Whether a word has its capital only because it opens the sentence: "Taxes rose", "Latent infection is rare". */
export function isPlainOpener(sentence: string, name: Range, language: string): boolean {
  const word = sliceOf(sentence, name);
  if (language !== 'en' || name.start > 0 || !/^\p{Lu}\p{Ll}+$/u.test(word)) return false;
  const lower = word.toLowerCase();
  const [own, next] = tagWords(lower + sentence.slice(name.end, LONGEST));
  const isPlural = /[^siua]s$/.test(lower) && !/^(?:is|was|has|['’]s?|[,:(]|[a-z]+s)$/.test(next?.text ?? '');
  if (isPlural) return isInDictionary(withoutS(lower));
  return (
    isInDictionary(lower) &&
    (own?.tag === 'ADJ' || own?.tag === 'NUM' || (own?.tag === 'VERB' && lower.endsWith('ing')))
  );
}

/** It has a few names too, such as "Warsaw". */
export function isInDictionary(word: string): boolean {
  dictionary ??= winkNLP(model, []);
  return !dictionary.readDoc('').isOOV(word.toLowerCase());
}
