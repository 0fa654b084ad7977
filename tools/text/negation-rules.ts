/** A negated phrase, and how the same phrase reads without its negation. */
export interface NegationRule {
  negated: RegExp;
  /** A pattern for the affirmed phrase, from the groups of `negated`, which hold only letters, spaces and joiners. */
  affirmed(...groups: string[]): string;
  /** The affirmed phrase, where grammar alone gives it. Otherwise the evidence must show it. */
  plain?: string;
}

interface Negations {
  /** A clause with one of these is left alone, since its negation is more than one phrase. */
  entangled: RegExp;
  /** The more specific first. */
  rules: NegationRule[];
}

const WORD = '\\p{L}+(?:-\\p{L}+)*';
const START = '(?<![\\p{L}-])';
const END = '(?![\\p{L}-])';
const CLAUSE_END = '(?= ?(?:[.,;:!)]|$))';

/** A pattern for whole words. */
export const phrase = (pattern: string) => new RegExp(`${START}(?:${pattern})${END}`, 'giu');
const anyOf = (words: string) => new RegExp(phrase(words), 'iu');
const notAfter = (words: string) => `(?<!${START}(?:${words}) )`;
const notBefore = (words: string) => `(?!(?:${words})${END})`;

const AFTER_GERMAN_AUXILIARY = `(?<=${START}(?:ist|sind|war|waren|wird|werden|wurden?|hat|haben|kann|können|darf|dürfen) (?:[^,.]{0,80} )?)${notAfter('zu|am|sehr|und|oder')}`;
const GERMAN: Negations = {
  entangled: anyOf(
    'sondern|weder|nie|niemals|nichts|niemand|(?:noch|gar|überhaupt) (?:nicht|kein\\p{L}*)|nicht (?:nur|einmal)|mehr',
  ),
  rules: [
    { negated: phrase(`kein(e[mnrs]?|) (${WORD})`), affirmed: (ending, noun) => `ein${ending} ${noun}` },
    { negated: phrase(`(${WORD}) kein(?:e[mnrs]?)? (${WORD})`), affirmed: (left, noun) => `${left} ${noun}` },
    { negated: phrase(`(${WORD}) nicht (${WORD})`), affirmed: (left, right) => `${left} ${right}`, plain: '$1 $2' },
    {
      negated: phrase(`${AFTER_GERMAN_AUXILIARY}nicht (${WORD})${CLAUSE_END}`),
      affirmed: (last) => AFTER_GERMAN_AUXILIARY + last + CLAUSE_END,
    },
    {
      negated: phrase(`(${WORD} ${WORD}) nicht${CLAUSE_END}`),
      affirmed: (last) => last + CLAUSE_END,
      plain: '$1',
    },
  ],
};

const FRENCH_VERB = `${notAfter('je|ce|de')}(?:ne |n['’])((?:(?:[mts]e|les?|la|lui|leur|y|en) |[mtsl]['’]){0,2}${WORD})`;
/** After these, the same letters are a noun, or the negation would stand further left. */
const OPENS_FRENCH_VERB = `(?<!['’])${notAfter('ne|[mts]e|les?|la|lui|leur|y|en|une?|des?|du|cette|sa|son')}`;
const FRENCH: Negations = {
  entangled: anyOf('ni|rien|aucune?|jamais|guère|mais|non plus|pas (?:encore|seulement|que|du tout|non)'),
  rules: [
    { negated: phrase(`ce n['’]est pas (${WORD})`), affirmed: (next) => `c['’]est ${next}`, plain: 'c’est $1' },
    {
      negated: phrase(`${FRENCH_VERB} pas (?:de |d['’])(${WORD})`),
      affirmed: (verb, noun) =>
        `${OPENS_FRENCH_VERB}${verb} (?:(?:une?|des?|du|de la) |de l['’]|d['’](?:une? )?)${noun}`,
    },
    {
      // In "n'a pas reçu de prix" the article would have to change too.
      negated: phrase(`${FRENCH_VERB} pas (?!(?:${WORD} )?(?:de |d['’]))(${WORD})`),
      affirmed: (verb, next) => `${OPENS_FRENCH_VERB}${verb} ${next}(?! (?:une?|des|du) )`,
      plain: '$1 $2',
    },
    {
      negated: phrase(`${FRENCH_VERB} pas${CLAUSE_END}`),
      affirmed: (verb) => OPENS_FRENCH_VERB + verb + CLAUSE_END,
      plain: '$1',
    },
  ],
};

const SPANISH_CLITIC = '[mts]e|nos|l[aeo]s?';
const SPANISH: Negations = {
  entangled: anyOf('ni|nada|nadie|ning[uú]n[oa]?|nunca|jamás|tampoco|también|sino|todavía|aún|ya|sí|s[oó]lo|obstante'),
  rules: [
    {
      negated: phrase(
        `no ((?:(?:${SPANISH_CLITIC}) ){0,2}${notBefore('a|de|en|con|por|para|muy|más|el|una?')}${WORD})`,
      ),
      affirmed: (verb) => notAfter(`${SPANISH_CLITIC}|el|una?|sus?|del?|al?|en|por|para|han?|es|son|están?|fue`) + verb,
      plain: '$1',
    },
  ],
};

const PREPOSITION = 'во?|на|со?|к|у|о|об|по|из|за|от|до|для|при|без|после';
const OBJECT_END = `(?= ?(?:[.;:!)]|$)| (?:${PREPOSITION})${END})`;
const OBJECT = `((?: ${notBefore(`${PREPOSITION}|и|или`)}${WORD}){1,4})${OBJECT_END}`;
/** A negation changes the case of its object, so the words are matched without their endings. */
const inAnyCase = (words: string) =>
  words.replace(/(?<=\p{L}{3})(?:ого|его|ов|ев|ей|ой|ых|их|[аяыи])?(?!\p{L})/gu, '\\p{L}{0,3}') + OBJECT_END;
const RUSSIAN_VERB = `(${notBefore(`${PREPOSITION}|было|будет|существует|раз|всё|все`)}${WORD})`;
const RUSSIAN: Negations = {
  entangled: anyOf(
    'ни|ник\\p{L}+|нич(?:то|е\\p{L}+)|нигде|а|ещё|еще|уже|пока|больше|вовсе|даже|не (?:только|менее|более)',
  ),
  rules: [
    { negated: phrase(`нет${OBJECT}`), affirmed: (object) => `(?:есть|име[ею]тся)${inAnyCase(object)}` },
    { negated: phrase(`не ${RUSSIAN_VERB}${OBJECT}`), affirmed: (verb, object) => verb + inAnyCase(object) },
    {
      negated: phrase(`не ${RUSSIAN_VERB}(?=${OBJECT_END}| \\p{L}+ть(?:ся)?${OBJECT_END})`),
      affirmed: (verb) => notAfter(PREPOSITION) + verb,
      plain: '$1',
    },
  ],
};

const CHINESE: Negations = {
  entangled: /任何|[从绝并毫决再得]不|[从并还]没|不[仅但过同断少错久管论]|已|正在|了|很|非常|[吗呢]/u,
  rules: [
    { negated: /没有(\p{sc=Han}{2})/gu, affirmed: (next) => `(?:[设拥配具带含]?有)${next}` },
    { negated: /不(?:能|可以)(\p{sc=Han})/gu, affirmed: (next) => `(?:能够?|可以)${next}` },
    { negated: /不(\p{sc=Han}{2})(?!的)/gu, affirmed: (next) => `${next}(?![的过着])` },
  ],
};

export const NEGATIONS = new Map(Object.entries({ de: GERMAN, fr: FRENCH, es: SPANISH, ru: RUSSIAN, zh: CHINESE }));
