import type { Sentence } from '../../domain/text.ts';
import { countLeading } from './count-leading.ts';
import { findNames } from './find-names.ts';
import { sliceOf } from './ranges.ts';
import { openingPronoun } from './resolve-pronoun.ts';

/** Words that lean on the sentence before them, besides the English personal pronouns. */
const LEANING =
  /^(?:(?:however|but|yet|instead|therefore|thus|otherwise|nevertheless|as a result|for (?:example|instance)|in contrast|on the other hand|it (?!is |was |seems |takes |depends )\w+|this|that|these|those|both|such|the (?:former|latter)|она?|они|оно|это|его|её|однако|но|поэтому|er|dies\p{L}*|jedoch|aber|deshalb|ils?|elles?|cela|cependant|mais|él|ella|esto|sin embargo|pero)(?!\p{L})|[他她它这但]|然而|因此)/iu;

/** Whether the words from `offset` on point back to what stands before them. */
export function leansBack(text: string, offset: number): boolean {
  return Boolean(pronounAt(text, offset)) || LEANING.test(wordsAt(text, offset).text);
}

/** Spares a sentence when the next one that stays points back to it, unless that one's pronoun keeps its meaning. */
export function withoutLeanedOn(block: string, going: Sentence[], all: Sentence[]): Sentence[] {
  const doomed = new Set(going);
  const staying = all.filter((sentence) => !doomed.has(sentence));
  const keepsMeaning = ({ range }: Sentence, pronoun: string) => {
    if (pronounAt(block, range.start) === pronoun) return true;
    const previous = staying[countLeading(staying, (other) => other.range.start < range.start) - 1];
    return (
      previous && pronounAt(block, previous.range.start) === pronoun && !namesRival(sliceOf(block, range), pronoun)
    );
  };

  const gone: Sentence[] = [];
  let next = 0;
  for (const sentence of going.toReversed()) {
    const followerGoes = (gone.at(-1)?.range.start ?? Infinity) <= wordsAt(block, sentence.range.end).start;
    if (!followerGoes) next = sentence.range.end;
    const pronoun = pronounAt(block, next);
    if (pronoun ? keepsMeaning(sentence, pronoun) : !leansBack(block, next)) gone.push(sentence);
  }
  return gone.reverse();
}

/** A plural that opens a sentence ("Guests can") looks like a name, but "it" cannot mean it. */
function namesRival(sentence: string, pronoun: string): boolean {
  const rest = pronoun === 'it' ? sentence.replace(/^\p{Lu}\p{Ll}+s(?= \p{Ll}+(?<!s|ed) )/u, 'They') : sentence;
  return findNames(rest, 'en').length > 0;
}

function pronounAt(text: string, offset: number): string | undefined {
  return openingPronoun(wordsAt(text, offset).text)?.subject;
}

function wordsAt(whole: string, offset: number) {
  const text = whole.slice(offset, offset + 200);
  const skipped = /^\P{L}*/u.exec(text)?.[0] ?? '';
  return { text: /\d(?![\d.)])/.test(skipped) ? '' : text.slice(skipped.length), start: offset + skipped.length };
}
