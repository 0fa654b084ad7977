import {
  countWords,
  hasFiniteVerb,
  hasNumber,
  isAssertion,
  isFullSentence,
  withoutNumbering,
} from './sentence-shape.ts';
import { slice, type Traced } from './traced-text.ts';

const ANNOUNCER =
  /(?:^|[,;–—] ?(?:so |and |but )?)(?:here(?:['’]s| is| are)|below (?:is|are)|the following (?:is|are)|these are|(?:you can )?follow these|вот|ниже|hier (?:ist|sind)|voici|aquí (?:tienes|están?|hay))(?: |:|$)|以下是|下面是/iu;
const GENERIC = `highlights?|facts?|details?|points?|dates|list|summary|overview|breakdown|comparison|rundown|information|info
|introduction|conclusion|steps?|tips|instructions|examples?|takeaways|specs|specifications|answer|notes?|table|how|few|some|following`;
const FILLER = '(?:(?:the|a|an|some|several|few|of|quick|brief|short|key|main|general|basic) ){0,5}';
/** "the key facts about the", or such words with nothing after them. */
const CHATTER = new RegExp(
  `^${FILLER}(?:(?:${GENERIC.replace('\n', '')})(?:$| (?:of|on|about|for) (?:the )?))?| (?:at a glance|in brief|overview)$`,
  'gi',
);
const REFERENCES = /^(?:sources?|references?|citations?|источники?|quellen?|fuentes?|参考资料|参考文献|来源) ?[:：]?$/i;
/** "Orrin, A.", a year in brackets or after the publisher, page numbers, or a title in quotation marks beside a name. */
const CITATION =
  /^\p{Lu}[\p{L}'’-]+, \p{Lu}\p{L}*\.|\(\d{4}[a-z]?\)[.,:]|[\p{L}.], \d{4}\.?$|\. \d{4}[.;]|\b(?:et al\.|pp?\. ?\d|vol\. ?\d|doi:|ISBN|retrieved|accessed)|^["“«].{0,200}["”»]\W* \p{Lu}|《/u;
/** A word that a title would give a capital. */
const PLAIN_WORD = / (?!(?:of|the|an?|and|in|on|at|to|by|for|from|with) )\p{Ll}|\p{sc=Han}/u;
const LONGEST_SUBJECT = 12;

/** What a sentence that ends in a colon claims besides announcing what follows. */
export function claimOfLeadIn(leadIn: Traced): Traced | undefined {
  const including = /,? (?:including|such as):$/.exec(leadIn.text);
  if (including) return slice(leadIn, 0, including.index);
  const announcer = ANNOUNCER.exec(leadIn.text);
  const claim = slice(leadIn, 0, announcer?.index ?? leadIn.text.replace(/ ?[:：]$/, '').length);
  const words = countWords(claim.text);
  if (announcer) return words > 3 && (hasNumber(claim.text) || hasFiniteVerb(claim.text)) ? claim : undefined;
  if (hasNumber(withoutNumbering(claim.text))) return isAssertion(claim.text) && words > 2 ? claim : undefined;
  return words > LONGEST_SUBJECT && !/\b(?:following|follows?|steps)\b/.test(claim.text) ? claim : undefined;
}

/** The words of a lead-in or heading that say what the items under it are about; empty when there are none. */
export function subjectOf(label: string): string {
  const announcer = ANNOUNCER.exec(label);
  const rest = withoutNumbering(announcer ? label.slice(announcer.index + announcer[0].length) : label)
    .replace(/ ?[:：.]$/, '')
    .replace(/(?: is| are)? (?:as follows|the following)$|^please /gi, '');
  // A lead-in that is a sentence keeps its article: "The box contains".
  const subject = announcer || countWords(rest) < 5 ? rest.replace(CHATTER, '') : rest;
  return countWords(subject) > LONGEST_SUBJECT ? '' : subject;
}

/** Whether this labels a list of references, whose entries are mostly not claims. */
export function labelsReferences(label: string): boolean {
  return REFERENCES.test(label);
}

/** Whether an entry among references has the shape of a citation or a title, and not that of a sentence. */
export function namesWork(entry: string): boolean {
  const isSentence = isFullSentence(entry) || /\p{Ll} \p{Ll}{2,}ed /u.test(entry);
  return !isSentence || !PLAIN_WORD.test(entry) || CITATION.test(entry);
}
