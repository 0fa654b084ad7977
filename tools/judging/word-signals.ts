import type { JudgeInput } from '../../domain/judge.ts';
import { compareQuantities, isBounded, sameNoun } from '../quantities/compare-quantities.ts';
import { isDerivable } from '../quantities/derive-quantity.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import type { Quantity } from '../quantities/quantity.ts';
import { findNames } from '../text/find-names.ts';
import { overlaps, sliceOf } from '../text/ranges.ts';
import { likeness, termsAround } from '../text/terms-around.ts';
import { findTerms, findWords, type Word } from '../text/words.ts';

const VALUE_SIGNALS = 12;
/** How a record's field reads once it is a passage: "outdoor seating: no". */
const FIELD_VALUE = /^[\p{L} ]{0,12}: (yes|no|unknown)(?=[;.]|$)/u;
const NEGATION =
  /^(?:no|not|never|none|nor|neither|without|cannot|t|lacks?|nicht|kein\p{L}*|ohne|pas|sans|sin|nunca|не|нет|без|[不没无未])$/iu;

/** For each word of the statement, what exact comparison with the evidence finds, as numbers of about unit size. */
export function describeWords(input: JudgeInput, words: Word[]): number[][] {
  const { statement, premise, language } = input;
  const premiseWords = findWords(premise, language);
  const present = new Set(premiseWords.map(({ term }) => term));
  // "Wi-Fi" is "WiFi", and "takeout" is "take out".
  const joined = new Set(premiseWords.flatMap((_, at) => joinedAt(premise, premiseWords, at, language)));
  for (const [at, { term }] of words.entries()) {
    const isHalf = [at - 1, at].some((first) =>
      joinedAt(statement, words, first, language).some((t) => present.has(t)),
    );
    if (isHalf || joined.has(term)) present.add(term);
  }
  const stems = new Set(premiseWords.map(({ term }) => term.slice(0, 4)));
  const phrases = new Set(premiseWords.map((_, at) => phraseAt(premiseWords, at)));
  const names = findNames(statement, language);
  const values = compareValues(input, words, premiseWords);

  const denied = findDenials(statement, words);
  const deniedInPremise = findDenials(premise, premiseWords);
  const stances = new Map<string, Set<string>>();
  for (const [at, { term, end }] of premiseWords.entries()) {
    const field = FIELD_VALUE.exec(premise.slice(end, end + 40))?.[1];
    const stance = field ?? (deniedInPremise[at] ? 'no' : 'said');
    stances.set(term, (stances.get(term) ?? new Set()).add(stance));
  }

  const content = words.filter((word) => word.content);
  const share = (test: (word: Word) => boolean) => content.filter(test).length / Math.max(1, content.length);
  const isKnown = ({ term }: Word) => present.has(term) || input.evidenceTerms.includes(term);
  const ofTheWhole = [
    share(({ term }) => present.has(term)),
    share(isKnown),
    Math.log(1 + content.filter((word) => !isKnown(word)).length) / 2,
    Math.log(1 + words.length) / 3,
    Math.log(1 + premiseWords.length) / 2 - 2,
    Number(input.premiseLanguage !== language),
  ];

  return words.map((word, at) => {
    const isName = names.some((name) => overlaps(name, word));
    const near = words.slice(Math.max(0, at - 3), at + 4).filter((other) => other.content);
    const said = (...options: string[]) => word.content && options.some((one) => stances.get(word.term)?.has(one));
    const own = [
      word.content,
      present.has(word.term),
      stems.has(word.term.slice(0, 4)),
      word.content && !isKnown(word),
      word.content && isKnown(word) && !present.has(word.term),
      input.questionTerms.includes(word.term),
      phrases.has(phraseAt(words, at - 1)),
      phrases.has(phraseAt(words, at)),
      isName,
      isName && !isKnown(word),
      denied[at],
      said('no'),
      said('unknown') && !said('said', 'yes'),
      denied[at] ? said('said', 'yes') && !said('no') : said('no') && !said('said', 'yes'),
      near.filter((other) => !isKnown(other)).length / 4,
    ];
    const value = values.find(({ quantity }) => overlaps(quantity, word));
    return [...own.map(Number), ...(value?.signals ?? new Array<number>(VALUE_SIGNALS).fill(0)), ...ofTheWhole];
  });
}

/** Whether each word comes after a negation in its clause. */
function findDenials(text: string, words: Word[]): boolean[] {
  let isDenied = false;
  return words.map(({ start, end }, at) => {
    if (/[.;:!?。；，]|\bbut\b/.test(text.slice(words[at - 1]?.start ?? 0, start))) isDenied = false;
    if (NEGATION.test(text.slice(start, end))) isDenied = true;
    return isDenied;
  });
}

function joinedAt(text: string, words: Word[], at: number, language: string): string[] {
  const [first, second] = [words[at], words[at + 1]];
  if (!first || !second || language !== 'en' || second.start !== first.end + 1) return [];
  return [...findTerms(sliceOf(text, first) + sliceOf(text, second), language)].filter((term) => !/^\d/.test(term));
}

function phraseAt(words: Word[], at: number): string {
  return `${words[at]?.term} ${words[at + 1]?.term}`;
}

function compareValues(input: JudgeInput, words: Word[], premiseWords: Word[]) {
  const found = findQuantities(input.premise, input.premiseLanguage);
  const claimed = findQuantities(input.statement, input.language);
  return claimed.map((quantity) => {
    const around = termsAround(words, quantity);
    const fitOf = (other: Quantity) => likeness(around, termsAround(premiseWords, other));
    const compared = found.map((other) => ({ other, result: compareQuantities(quantity, other), fit: fitOf(other) }));
    const agreeing = compared.filter(({ result }) => result === 'equal' || result === 'compatible');
    // A value that the statement itself gives elsewhere is no rival.
    const rivals = compared.filter(
      ({ other, result }) =>
        result === 'conflicts' && !claimed.some((own) => own !== quantity && compareQuantities(own, other) === 'equal'),
    );
    const bestFit = (among: typeof compared) => Math.max(-1, ...among.map((entry) => entry.fit));
    const [agrees, isRivalled] = [agreeing.length > 0, rivals.length > 0];
    const alike = (among: typeof compared) => among.some(({ other }) => sameNoun(quantity, other));
    const signals = [
      1,
      agreeing.some(({ result }) => result === 'equal'),
      agrees,
      alike(agreeing),
      !agrees && isDerivable(quantity, found),
      !agrees && isRivalled,
      !agrees && alike(rivals),
      !agrees && !isRivalled,
      agrees && alike(rivals) && !alike(agreeing),
      Math.tanh((bestFit(rivals) - bestFit(agreeing)) / 3),
      isBounded(quantity),
      quantity.kind === 'date' || quantity.kind === 'time',
    ];
    return { quantity, signals: signals.map(Number) };
  });
}
