import { decodeHTMLStrict } from 'entities';
import type { FactCheck } from '../../../domain/fact-check.ts';
import { toDay } from '../../evidence/web/to-day.ts';
import { hashOf } from '../../storage/hash.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { readRating } from '../ratings.ts';

type Fields = Record<string, unknown>;
type Draft = { [Name in Exclude<keyof FactCheck, 'truth'>]?: unknown };

/** What a column or a key may be called, in lower case and with only its letters. Of two, the earlier here counts. */
const NAMES = {
  id: 'id vclaimid',
  claim: 'claim vclaim claimtext claimreviewed statement',
  title: 'title headline',
  subtitle: 'subtitle',
  rating: 'rating textualrating verdict evaluation label',
  publisher: 'publisher',
  url: 'url link',
  date: 'date reviewdate datepublished dateposted',
  language: 'language languagecode',
} satisfies Required<Draft>;
const FIELD_OF = new Map(Object.entries(NAMES).flatMap(([field, all]) => all.split(' ').map((name) => [name, field])));

const MAX_DEPTH = 12;

const lettersOf = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');

export const fieldNamed = (name: string) => FIELD_OF.get(lettersOf(name));

/** The fact-checks in a JSON value, however it is wrapped: ClaimReview, a claim of Google's API, or a plain record. */
export function toFactChecks(value: unknown, depth = 0): FactCheck[] {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  const drafts = Array.isArray(value) ? undefined : draftsOf(value as Fields);
  return drafts?.flatMap(finish) ?? Object.values(value).flatMap((inner) => toFactChecks(inner, depth + 1));
}

function draftsOf(fields: Fields): Draft[] | undefined {
  if ('claimReviewed' in fields && ('@type' in fields || 'reviewRating' in fields)) return [fromClaimReview(fields)];
  if ('claimReview' in fields && 'text' in fields) {
    return objectsIn(fields.claimReview).map(({ publisher, url, title, ...review }) => {
      const { textualRating: rating, reviewDate: date, languageCode: language } = review;
      const [{ name, site } = {}] = objectsIn(publisher);
      return { claim: fields.text, title, url, rating, date, language, publisher: name ?? site };
    });
  }
  const given = new Map(Object.entries(fields).map(([name, value]) => [lettersOf(name), value]));
  const draft: Draft = {};
  for (const [name, field] of FIELD_OF) draft[field as keyof Draft] ??= given.get(name);
  return typeof draft.claim === 'string' ? [draft] : undefined;
}

function fromClaimReview(review: Fields): Draft {
  const [{ alternateName, name, ratingValue, bestRating } = {}] = objectsIn(review.reviewRating);
  const makers = [...objectsIn(review.publisher), ...objectsIn(review.author)];
  // Publishers' numbers run either way, and one has "False" at 4 of 6. So a bare number is shown, and not read.
  const number = textOf(ratingValue) && [ratingValue, bestRating].map(textOf).filter(Boolean).join('/');
  return {
    claim: review.claimReviewed,
    title: textOf(review.headline) ?? review.name,
    subtitle: review.description,
    rating: textOf(alternateName) ?? textOf(name) ?? number,
    publisher: makers.find((maker) => maker['@type'] !== 'Person' && textOf(maker.name))?.name,
    url: review.url,
    date: review.datePublished,
    language: review.inLanguage,
  };
}

function finish(draft: Draft): FactCheck[] {
  const [claim, title, subtitle, rating] = [draft.claim, draft.title, draft.subtitle, draft.rating].map(textOf);
  if (!claim) return [];
  const address = typeof draft.url === 'string' ? URL.parse(draft.url.trim()) : null;
  const link = address && /^https?:$/.test(address.protocol) ? address : undefined;
  const url = link && (draft.url as string).trim().replace(/\s/g, encodeURIComponent);
  const stated = /^[a-z]{2}\b/i.exec(textOf(draft.language) ?? '')?.[0].toLowerCase();
  const factCheck = {
    id: (typeof draft.id === 'object' ? '' : String(draft.id ?? '').trim()) || hashOf([url, claim]).slice(0, 16),
    claim,
    title,
    subtitle,
    rating,
    truth: readRating(rating),
    publisher: textOf(draft.publisher) ?? link?.hostname.replace(/^www\./, ''),
    url,
    date: toDay(textOf(draft.date)),
    language: stated ?? detectLanguage(`${claim} ${title ?? ''}`),
  };
  return [Object.fromEntries(Object.entries(factCheck).filter(([, value]) => value !== undefined)) as FactCheck];
}

function objectsIn(value: unknown): Fields[] {
  return [value].flat().filter((item): item is Fields => typeof item === 'object' && item !== null);
}

/** JSON-LD may put a text in a list, or under "@value"; pages leave their entities in it. */
function textOf(value: unknown): string | undefined {
  const [first] = [value].flat();
  const own = objectsIn(first)[0]?.['@value'] ?? first;
  if (own === undefined || typeof own === 'object') return undefined;
  const text = decodeHTMLStrict(String(own));
  return (
    text
      .replace(/[\s\0]+/g, ' ')
      .replace(/\p{Cs}/gu, '\ufffd')
      .trim() || undefined
  );
}
