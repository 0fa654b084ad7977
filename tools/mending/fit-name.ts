import type { Range, Replacement } from '../../domain/text.ts';
import { sliceOf } from '../text/ranges.ts';
import { tagWords } from '../text/tag-words.ts';
import { withArticle } from '../text/with-article.ts';
import { withCaseOf } from '../text/with-case-of.ts';

/** A name where it stands in some text. */
export interface Mention extends Range {
  text: string;
}

const REACH = 60;
const THE = /\b[Tt]he $/;
/** A table or a record gives these without their article. */
const NEEDS_THE = /^(?:United |University of |Soviet Union|Netherlands|Philippines|Bahamas|U\.?[SK]\.?A?$)/;
/** After these, nothing but the name's own article can stand. */
const GOVERNS = /^(?:ADP|VERB|AUX|CCONJ|SCONJ|PART|NUM)$/;
const FRENCH_PLACE = /(?<!\p{L})(?:en|aux?|à) $/iu;
const RUSSIAN_PREPOSITION = /(?<!\p{L})(?:во?|на|из|от|до|у|со?|ко?|об?|по|под|над|при|для|около) $/iu;

/**
 * Puts the name `found` in the place of `claimed`, with the article or preposition that goes with it: "to France" becomes
 * "to the Netherlands", and "en Italie" "au Portugal". Undefined when its form would not fit there.
 */
export function fitName(claimed: Mention, found: Mention, language: string, name = sliceOf(found.text, found)) {
  const edit = { start: claimed.start, end: claimed.end, replacement: name };
  if (language === 'en') return withThe(claimed, edit, found);
  const leadOf = (pattern: RegExp) => [claimed, found].map((one) => pattern.exec(textBefore(one))?.[0] ?? '');
  if (language === 'ru') {
    // The preposition sets the name's ending.
    const [own = '', theirs = ''] = leadOf(RUSSIAN_PREPOSITION);
    return own.toLowerCase() === theirs.toLowerCase() || !/\p{sc=Cyrillic}$/u.test(name) ? edit : undefined;
  }
  const [own, theirs] = language === 'fr' ? leadOf(FRENCH_PLACE) : [];
  if (!own || !theirs || own.toLowerCase() === theirs.toLowerCase()) return withArticle(claimed.text, edit, language);
  return { ...edit, start: edit.start - own.length, replacement: withCaseOf(own, theirs.toLowerCase()) + name };
}

function withThe(claimed: Mention, edit: Replacement, found: Mention): Replacement {
  const plain = withArticle(claimed.text, edit, 'en');
  const [has, wants] = [THE.test(textBefore(claimed)), takesThe(found)];
  const isDropped = has && !(wants ?? !NEEDS_THE.test(sliceOf(claimed.text, claimed)));
  if (!isDropped && (has || !wants)) return plain;
  const { previous, isAttribute, opens } = placeOf(claimed);
  if (isAttribute) return plain;
  if (isDropped) return { ...edit, start: edit.start - 'the '.length };
  const isBare = opens || previous?.text === ',' || GOVERNS.test(previous?.tag ?? '');
  return isBare ? { ...edit, replacement: `${opens ? 'The' : 'the'} ${edit.replacement}` } : plain;
}

/** Undefined where its place does not tell, as in a table or in "the Orlow office". */
function takesThe(mention: Mention): boolean | undefined {
  const name = sliceOf(mention.text, mention);
  if (name.startsWith('The ')) return false;
  if (NEEDS_THE.test(name)) return true;
  const { previous, isAttribute, opens } = placeOf(mention);
  if (isAttribute) return undefined;
  if (THE.test(textBefore(mention))) return true;
  return opens || previous?.tag === 'NOUN' || GOVERNS.test(previous?.tag ?? '') ? false : undefined;
}

function placeOf(mention: Mention) {
  const before = textBefore(mention);
  const after = mention.text.slice(mention.end, mention.end + REACH);
  const words = tagWords(before + sliceOf(mention.text, mention) + after);
  const next = words.find(({ start }) => start >= before.length + mention.end - mention.start);
  const isFollowed = /^ \p{Ll}/u.test(after);
  // The tagger takes "beat" in "Orlow beat the rest" for a noun.
  const isVerb = /^ \S+ (?:the |an? |\p{Lu})/u.test(after);
  return {
    previous: words.findLast(({ end }) => end <= before.length),
    isAttribute: isFollowed && !isVerb && (next?.tag === 'NOUN' || next?.tag === 'ADJ'),
    opens: isFollowed && /(?:^|[.!?] )$/.test(before),
  };
}

const textBefore = ({ text, start }: Mention) => text.slice(Math.max(0, start - REACH), start);
