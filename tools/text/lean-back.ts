import type { Range } from '../../domain/text.ts';
import { openingConnective, opensWithLink } from './connectives.ts';
import { OWNERS } from './lexicon.ts';
import { continuesSeries } from './renumber-series.ts';
import { tagWords } from './tag-words.ts';

/** A word that stands for something said before. */
export interface Pointer extends Range {
  /** An English personal pronoun in its subject form, or else the word in lower case. */
  word: string;
  kind: 'personal' | 'possessive' | 'demonstrative' | 'other';
}

const POINTER =
  /^(?:(?:(he|she|it|they)|(his|her|its|their)|(this|that|these|those|such)|both|the (?:former|latter)|otherwise|if (?:so|not)|in (?:this|that) case|doing so|but not|она?|они|оно|эт(?:о|от|а|и)|его|её|их|иначе|er|es(?! gibt)|sie|dies(?:e[mnrs]?)?|sonst|il(?! y a| faut)|ils|elles?|cela|cette|ces|sinon|él|ell[ao]s?|est[aeo]s?|eso)(?![\p{L}-])|[他她它这其该]|否则)/iu;
/** "In 1990, " and the like. */
const INTRODUCTION =
  /^(?:in|on|at|by|after|before|since|during|according|based|today|later|overall|now)\b[^,.\n]{0,40}, /i;
/** Matched against words written as "word/TAG". */
const DUMMY_IT =
  /^it\/\S+ (?:\S+\/(?:ADV|AUX|PART) )*(?:(?:seems|appears|depends|turns|rain\w*|snow\w*)\/|(?:takes?|took)\/\S+ (?:\S+ ){1,5}to\/PART|(?<=\/(?:AUX|ADV|PART) )(?:worth\/|(?:an?\/\S+ \S+ (?:idea|practice)|\S+\/ADJ|(?:recommended|advised|said|believed|thought|estimated|noted|known|reported|suggested)\/\S+) (?:for\/\S+ (?:\S+ ){1,3})?(?:to\/PART|that|whether|if|how|why|what)\b))/i;
const REACH = 200;

/** Whether the words from `offset` on depend on what stands before them. */
export function leansBack(text: string, offset: number): boolean {
  const at = nextWords(text, offset);
  if (continuesSeries(text, offset)) return true;
  return at !== undefined && Boolean(opensWithLink(text, at) || openingConnective(text, at) || pointerAt(text, at));
}

/** Where the next words start, past markup and list markers. A heading, a cell or a figure starts afresh. */
export function nextWords(text: string, offset: number): number | undefined {
  const skipped = /^\P{L}*(?=\p{L})/u.exec(text.slice(offset, offset + REACH))?.[0];
  return skipped === undefined || /\d(?![\d.)])|[#|`"“«]/.test(skipped) ? undefined : offset + skipped.length;
}

/** The pointer that opens the words at `offset`, after any connective or short introduction. */
export function pointerAt(text: string, offset: number): Pointer | undefined {
  const opening = openingConnective(text, offset);
  const from = opening && !opening.replacement ? opening.end : offset;
  const words = text.slice(from, from + REACH);
  const skipped = POINTER.test(words) ? 0 : (INTRODUCTION.exec(words)?.[0].length ?? 0);
  const [written, personal, possessive, demonstrative] = POINTER.exec(words.slice(skipped)) ?? [];
  if (!written || /^(?:IT|ITS|HE|ER|EST)$/.test(written)) return undefined;
  const word = written.toLowerCase();
  if (word === 'it' && isDummy(words.slice(skipped))) return undefined;
  const kind = personal ? 'personal' : possessive ? 'possessive' : demonstrative ? 'demonstrative' : 'other';
  return { start: from + skipped, end: from + skipped + written.length, word: OWNERS[word] ?? word, kind };
}

function isDummy(words: string): boolean {
  const tagged = tagWords(words.replace(/’/g, "'").replace(/[*_]/g, '')).map(({ text, tag }) => `${text}/${tag} `);
  return DUMMY_IT.test(tagged.join(''));
}
