import { labelShare } from '../ontology/label-share.ts';
import { tagWords } from '../text/tag-words.ts';
import { findTerms } from '../text/words.ts';
import type { Reading } from './find-readings.ts';
import type { Statement } from './read-statement.ts';

export type Triple = Pick<Reading, 'subject' | 'relation' | 'value'>;

const CONDITION = {
  opening:
    /^(?:with|without|after|when|if|including|excluding|during|с|со|без|после|при)(?: [^,]+,| \p{sc=Cyrillic}+)/iu,
  after:
    /^,?(?: \p{Ll}+)?,? \(?(?:with(?! \D{0,12}\d)|without|after|before|when|if|(?:in|ex)cluding|(?:in|ex)cl\.|plus|during|с|со|без|после|при) [^,;]+/u,
  price:
    /(?<!\p{L})(?:on sale|discount\p{L}*|refurbished|second-hand|скидк\p{L}+)|(?:per |\/ ?|an? |в )(?:day|week|month|mo|year|месяц|год)(?!\p{L})/iu,
};
const JOINED = /^,? (?:and|plus|with|и)(?: the| an?)? $/;
const SET_OF = /\b(?:pair|pack|set|box|case|bundle) of $/i;

const namesProperty = ({ relation }: Triple, text: string, language: string) =>
  labelShare(relation, findTerms(text, language), language);

/** "$94 including shipping", "2.9 kg when full", "on sale for $69". A property such as "sale price" has its own. */
export function isConditional({ statement, language }: Statement, triple: Triple): boolean {
  const { quantity } = triple.value;
  if (quantity?.kind !== 'money' && quantity?.kind !== 'measure') return false;
  const conditions = [
    CONDITION.opening.exec(statement.slice(0, quantity.start)),
    CONDITION.after.exec(statement.slice(quantity.end)),
    quantity.kind === 'money' ? CONDITION.price.exec(statement) : null,
  ];
  return conditions.some((found) => found && !namesProperty(triple, found[0], language));
}

/** "Two kettles cost $120", "X and Y cost $150". */
export function isOfSeveral({ statement, mentions }: Statement, { subject, value }: Triple): boolean {
  const place = mentions.indexOf(subject);
  if (place < 0 || !value.quantity || value.quantity.kind === 'date' || /\beach\b/.test(statement)) return false;
  const [previous, next] = [mentions[place - 1], mentions[place + 1]];
  const [before, after] = [statement.slice(previous?.end, subject.start), statement.slice(subject.end, next?.start)];
  const isCounted = previous?.quantity?.kind === 'number' && /^ (?:of the |x )?$/.test(before);
  // In "X is sold by Z and Y costs $5", the name before "and" ends a clause of its own.
  const isJoined =
    (place === 1 && !previous?.quantity && JOINED.test(before)) || (!next?.quantity && JOINED.test(after));
  return isCounted || isJoined || SET_OF.test(before) || /^(?:two|three|four|five|both) $/i.test(before);
}

/** "X also comes in black" adds a value, and "X has steel buckles" describes the buckles. */
export function isAnAddition({ statement, mentions }: Statement, triple: Triple): boolean {
  const { value } = triple;
  const lead = statement.slice(mentions[mentions.indexOf(value) - 1]?.end, value.start);
  if (value.quantity || namesProperty(triple, lead, 'en')) return false;
  if (/\balso\b[^,;]*$/.test(lead)) return true;
  const next = tagWords(statement).find(({ start }) => start >= value.end);
  const describes = (next?.tag === 'NOUN' || next?.tag === 'VERB') && !namesProperty(triple, next.text, 'en');
  return describes && /^\p{Ll}/u.test(value.text) && /\b(?:has|have|with|includes?)(?: an?)? $/.test(lead);
}
