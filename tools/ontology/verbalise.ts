import type { Named, Relation } from '../../domain/ontology.ts';
import { applyEdits } from '../text/edits.ts';
import { readVerb } from '../text/verbs.ts';
import { withArticle } from '../text/with-article.ts';

const isCyrillic = (text: string) => /\p{sc=Cyrillic}/u.test(text);
const PREPOSITION = / (?:by|in|on|at|to|of|for|from|with|after|as|under|into)$/;
const RUSSIAN_VERB = /^\S+(?:[еёиауюя]т|ся|сь|[аяе]н[аоы]?|[аи]л[аои]?)(?: |$)/;

/** Of several names, the first that is written in the language's script. */
export function nameIn(names: string[], language: string): string {
  return names.find((name) => isCyrillic(name) === (language === 'ru')) ?? names[0] ?? '';
}

export function sayMembership(term: string, { labels }: Named, language: string): string {
  const label = nameIn(labels, language);
  if (isCyrillic(label)) return `${term} — это ${label.toLowerCase()}.`;
  const opening = `${term} is a `;
  const edit = { start: opening.length, end: opening.length, replacement: `${label}.` };
  return applyEdits(opening, [withArticle(opening, edit, 'en')]);
}

/** A triple as a sentence, by the relation's template or else by the grammar of its label. */
export function sayTriple(subject: string, relation: Relation, object: string, language: string): string {
  const template = relation.template ?? templateOf(nameIn(relation.labels, language), relation);
  return template.replace(/\{(subject|object)\}/g, (_, slot) => (slot === 'subject' ? subject : object));
}

function templateOf(label: string, { range }: Relation): string {
  if (isCyrillic(label)) {
    return RUSSIAN_VERB.test(label) ? `{subject} ${label} {object}.` : `${label} {subject} — {object}.`;
  }
  const [first = '', ...rest] = label.split(' ');
  const [, side] = /^has to its (.+)/.exec(label) ?? [];
  if (side) return `{object} is to the ${side} of {subject}.`;
  if (/^(?:is|was|are|were|has|have|can|does)$/.test(first)) return `{subject} ${label} {object}.`;
  const forms = readVerb(first)?.forms ?? [];
  const isPassive = forms.includes('participle') && !forms.includes('base');
  if (PREPOSITION.test(label)) {
    if (isPassive || /ed$|^born$/.test(first)) return `{subject} was ${label} {object}.`;
    return /[^s]s$/.test(first) ? `{subject} ${label} {object}.` : `{subject} is ${label} {object}.`;
  }
  if (!rest.length && (isPassive || /[^e]ed$/.test(first))) {
    const isDated = !range.length || range.some((name) => /date|year|number/i.test(name));
    return isDated ? `{subject} was ${label} in {object}.` : `{subject} ${label} {object}.`;
  }
  if (!rest.length && /[^su]s$/.test(first) && forms.includes('third')) return `{subject} ${label} {object}.`;
  return `The ${label} of {subject} is {object}.`;
}
