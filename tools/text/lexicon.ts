import { deu, eng, fra, rus, spa } from 'stopword';

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** The pronoun that each possessive belongs to. */
export const OWNERS: Record<string, string> = { his: 'he', her: 'she', its: 'it', their: 'they' };

/** Words that often open a sentence and are not names, besides the stop words of the language. */
const OPENERS = {
  en: `its she so no not nor yes yet when why whom whose whether whatever whenever once unless until upon although though
    however therefore thus hence instead meanwhile moreover furthermore nevertheless nonetheless otherwise overall
    additionally finally firstly secondly lastly currently recently originally initially generally typically usually
    unfortunately fortunately actually honestly sadly later earlier today tomorrow yesterday next last first second
    third despite during without within among across against along around above below behind beyond besides according
    based given following including using unlike per plus near nearly almost just even again always often sometimes
    perhaps maybe possibly please sure thanks thank sorry hello hi hey dear okay well let note every everyone everything
    anyone anything someone something nobody nothing none neither either few several various others less least one two
    three four five six seven eight nine ten does will shall cannot having make use try keep add check see go don doesn
    didn isn aren wasn weren won people good great happy born known built made give tell write list name explain describe
    compare summarize summarise show find help want need look set put start choose avoid consider remove place cook`,
  ru: `это эта этот эти его её ее их там здесь однако также кроме после сейчас сегодня затем поэтому например да нет если
    когда хотя согласно каждый в с к о у я`,
  de: 'außerdem allerdings zudem laut gern danach',
  fr: `l d c j n s qu un une de à cette cet cependant toutefois ensuite enfin selon après oui non bonjour aucun aucune chaque certains certaines`,
  es: `este esta estos estas ese esa eso esto él ella ellos ellas además sin según después desde hasta cuando aunque
    también hay sí no hola ningún ninguna ninguno todo toda todos todas algunos algunas cada`,
};
const STOP_WORDS = { en: eng, ru: rus, de: deu, fr: fra, es: spa };
const COMMON_OPENERS = new Map(
  (['en', 'ru', 'de', 'fr', 'es'] as const).map((language) => [
    language as string,
    new Set([...STOP_WORDS[language], ...wordSet(OPENERS[language])]),
  ]),
);

/** Whether a capital on this word shows that a sentence starts, rather than a name. */
export function isCommonOpener(word: string, language: string): boolean {
  const stem = word.toLowerCase().replace(/['’].*/, '');
  return (COMMON_OPENERS.get(language) ?? COMMON_OPENERS.get('en'))?.has(stem) ?? false;
}

/** Abbreviated titles, in lower case and without their stop. */
export const TITLES = wordSet(`mr mrs ms mx dr prof rev fr sen rep gov gen col lt sgt capt cpl maj adm det supt pres hon
  messrs hr mme mlle sra srta dra проф акад`);

/** English months and weekdays, which take a capital without being names. */
export const CALENDAR = wordSet(`january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mondays
  tuesdays wednesdays thursdays fridays saturdays sundays mon tue tues wed thu thur thurs fri`);
