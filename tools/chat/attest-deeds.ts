import type { Turn } from '../../domain/chat.ts';
import { keyToWords } from '../evidence/passages/key-to-words.ts';
import { findTerms } from '../text/words.ts';

const anyOf = (words: string) => words.trim().split(/\s+/).join('|');

/** No other deed stands for one of these. */
const EXACT = anyOf('refunded reimbursed credited charged waived cancell?ed');
const PLAIN = anyOf('booked rebooked rescheduled reserved escalated transferred emailed');
/** A deed only when it is done to one of `THINGS`: "I have added a comment" is about the reply itself. */
const GENERAL = anyOf(`issued processed updated changed reset sent resent submitted filed created opened raised removed
  deleted added applied upgraded downgraded activated deactivated blocked frozen unlocked placed ordered paused renewed
  extended moved closed initiated started arranged approved scheduled switched`);
const THINGS = new RegExp(
  `\\b(?:${anyOf(`refund order account booking reservation ticket payment subscription address password card link label
  appointment membership credit fee request claim case replacement return flight seat delivery discount dispute`)})s?\\b`,
  'i',
);
const JUST = '(?: (?:just|now|already|also|successfully|fully|(?:gone|went) ahead and))*';
const DEED = new RegExp(
  `(?:\\b(I|we)(?:['’]ve| have)?${JUST}|\\byou(?:r(?: [^\\s,]+){1,7}? (?:has|have)|['’]ve| have)${JUST} been${JUST}) (?:(${EXACT})|(${PLAIN})|(${GENERAL}))\\b`,
  'i',
);
const SUPPOSED = /\b(?:if|once|when|after|until|whether|unless|as soon as|before)\b[^,;]*$/i;

const READS =
  /\b(?:get|look ?up|search|list|check|find|fetch|read|query|retrieve|view|track|calculate|status|details)\b/i;
const FAILED =
  /"(?:success|ok)": ?false|"error\w*": ?(?!null|false|""|\[\]| )|^error\b|\b(?:failed|failure|denied|declined|rejected|unable to|could not|pending.approval|requires.approval)\b/i;
const DONE = /\b(?:completed?|processed|succeeded|successful(?:ly)?|approved|issued|done|sent|paid)\b/i;
/** These speak of what could be done. */
const UNDONE =
  /\b(?:be|are|not|never|if|when|once|no) \w+|\b\w+ (?:eligib\w*|policy|window)|"[\w ]+": ?(?:false|null|0|\[\]|"none")(?![.\d])/gi;

export const tellsOfDeed = (statement: string) => DEED.test(statement);

/** Tells why a statement that something was done for the user, such as "I have refunded you", is not to be believed. */
export function createDeedCheck(turns: Turn[]): (statement: string) => string | undefined {
  return (statement) => {
    const deed = DEED.exec(statement);
    if (!deed || SUPPOSED.test(statement.slice(0, deed.index))) return undefined;
    const [, doer, exact, plain, general] = deed;
    const thing = THINGS.exec(statement)?.[0];
    if (general && !thing) return undefined;
    const verb = (exact ?? plain ?? general ?? '').toLowerCase();
    const about = termsOf(exact ?? (/^refund/i.test(thing ?? '') ? 'refund' : `${verb} ${thing ?? ''}`));
    const isExact = !!exact || about.has('refund');

    const attests = ({ role, name = '', text, failed }: Turn) => {
      // A prompt may tell the state of an order, but not what the assistant did.
      if (role !== 'tool' && (role !== 'system' || doer)) return false;
      const [tool, result] = [keyToWords(name), text.replaceAll('_', ' ').replace(UNDONE, ' ')];
      const shares = (words: string, terms: Set<string>) => [...termsOf(words)].some((term) => terms.has(term));
      const isWrite = !!tool && !READS.test(tool);
      if (failed || (isWrite && FAILED.test(text))) return false;
      if (isWrite && shares(`${tool} ${result}`, isExact ? about : termsOf(statement))) return true;
      const says = new RegExp(`\\b${verb.replace(/l+ed$/, 'l+ed')}\\b`, 'i').test(result);
      return shares(result, about) && (says || (DONE.test(result) && !FAILED.test(text)));
    };
    return turns.some(attests) ? undefined : 'No tool result says that this was done.';
  };
}

const termsOf = (text: string) => findTerms(text, 'en');
