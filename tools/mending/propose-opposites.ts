import { findNames } from '../text/find-names.ts';
import { hasNegation } from '../text/flip-negation.ts';
import { flipNegationLike } from '../text/flip-negation-like.ts';
import { oppositesOf, oppositionOf } from '../text/opposites.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';
import { findTerms, findWords } from '../text/words.ts';
import { type Candidate, type Fault, worstSuspects } from './candidate.ts';

/** The noun and verb after one of these would have to change with it. */
const SETS_NUMBER = /^(?:both|neither)$/i;
/** Who did not come first need not have come last. */
const RANK = /^(?:first|last)$/i;
const DENIES = /\b(?:false|only|except|exclud\w+|without|lacks?|un\w+(?:ed|able))\b/i;
const CONTRAST = /\b(?:but|although|though|while)\b/i;
const UNIVERSAL = /\b(?:all|both|every\w*|each|either|always)\b/i;
/** What an overstatement becomes, when the evidence says so. */
const WEAKER: Record<string, string[]> = {
  will: ['may', 'might', 'can'],
  must: ['should', 'may', 'can'],
  all: ['most', 'many', 'some'],
  most: ['many', 'some', 'few'],
  many: ['some', 'few'],
  always: ['usually', 'often', 'sometimes'],
  none: ['most', 'some'],
};

/** For suspect English words, their opposites and weaker forms. */
export function proposeOpposites(fault: Fault): Candidate[] {
  const { statement, language, passages } = fault;
  if (language !== 'en') return [];
  const suspects = worstSuspects(fault);
  const known = new Set(passages.flatMap(({ text }) => findWords(text, language).map(({ term }) => term)));
  const doubted = findWords(statement, language).filter((word) => suspects.some((run) => overlaps(run, word)));
  return doubted.flatMap(({ start, end }) => {
    const word = statement.slice(start, end);
    const weaker = Object.hasOwn(WEAKER, word.toLowerCase()) ? (WEAKER[word.toLowerCase()] ?? []) : [];
    if (SETS_NUMBER.test(word) || RANK.test(word)) return [];
    const others = [...oppositesOf(word), ...weaker.map((one) => withCaseOf(word, one))];
    return others.flatMap((replacement, rank): Candidate[] => {
      const isAttested = known.has(findWords(replacement, language)[0]?.term ?? '');
      // A comparison or a share can follow from figures, but any other opposite must be the evidence's own word.
      if (!isAttested && oppositionOf(word) !== 'comparison' && !weaker.includes(replacement.toLowerCase())) return [];
      const edit = withArticle(statement, { start, end, replacement }, language);
      return [
        {
          ...edit,
          fit: (isAttested || oppositionOf(word) === 'comparison' ? 6 : 2) - rank / 2,
          kind: 'flip',
          loose: oppositionOf(word) !== 'antonym',
        },
      ];
    });
  });
}

/** The negation of a suspect clause, added or taken away. */
export function proposeNegations(fault: Fault): Candidate[] {
  const { statement, language, passages } = fault;
  const models = passages.slice(0, 2).filter((passage) => language === 'en' || passage.language === language);
  const known = new Set(passages.flatMap(({ text }) => [...findTerms(text, language)]));
  const names = language === 'en' ? findNames(statement, language) : [];
  return worstSuspects(fault).flatMap((run) =>
    models
      .flatMap(({ text }) => flipNegationLike(statement, run, text, language).slice(0, 1))
      .flatMap((edit): Candidate[] => {
        // "It was not founded in 1932" would be true, and no repair: a negation mends only words that the evidence has.
        const terms = [...findTerms(sliceOf(statement, run), language)];
        const verb = findTerms(sliceOf(statement, edit), language);
        const unknown = terms.filter((term) => !known.has(term) && !verb.has(term));
        // Where the evidence has a "not" of its own, it may deny the same thing in another word.
        const isDenied =
          hasNegation(models[0]?.text ?? '') && overlaps(run, edit) && !/\d|\s\p{Lu}/u.test(sliceOf(statement, run));
        // Nor does one mend a wrong name, unless the evidence denies it too.
        const isName = !overlaps(run, edit) && names.some((name) => name.start > 0 && overlaps(name, run));
        const isEvasive =
          isName && hasNegation(edit.replacement) && !models.some(({ text }) => DENIES.test(text) || hasNegation(text));
        const isDeniable = !isEvasive && unknown.length <= Number(isDenied);
        // One false item does not make a whole list false.
        const isList = /^[^.;]{0,60}?(?:,| and | or )(?! ?(?:but|which|so|although|because)\b)/.test(
          statement.slice(edit.end),
        );
        const isOneItem =
          isList && (!overlaps(run, edit) || (hasNegation(edit.replacement) && run.end > edit.end + 20));
        // "Both plans do not pay" would say too much, and a "but" would be left with no contrast.
        const isOverstated = hasNegation(edit.replacement) && (UNIVERSAL.test(statement) || CONTRAST.test(statement));
        return isDeniable && !isOneItem && !isOverstated
          ? [{ ...edit, fit: hasNegation(edit.replacement) ? 2 : 6, kind: 'flip' }]
          : [];
      }),
  );
}
