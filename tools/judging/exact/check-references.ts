import { decodeHTMLStrict } from 'entities/decode';
import type { ExactFault } from './fault.ts';
import { EMAIL, type Reference } from './find-references.ts';
import { indexText } from './text-index.ts';

/** Whether the texts hold a reference, in any usual spelling. */
export type KnownReferences = (reference: Reference) => boolean;

const PATH = '[^\\s<>"`|\\\\[\\]“”«»，。；！？、（）]{0,2000}';
const HOST = '(?:(?:(?!\\p{sc=Han})[\\p{L}\\d-]){1,63}\\.){1,8}[\\p{Ll}\\p{Lu}\\d]{1,24}(?::\\d{1,5})?';
const ADDRESS = new RegExp(`(?<![\\p{Ll}\\p{Lu}\\d-])${HOST}(?:[/?]${PATH})?`, 'gu');
const RELATIVE = new RegExp(`(?<=["'(\\s])/\\w${PATH}`, 'gu');

export function indexReferences(texts: string[]): KnownReferences {
  // JSON and Markdown escape what HTML writes as entities.
  const text = decodeHTMLStrict(texts.join('\n;\n'))
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, ' ')
    .replace(/\\(?=[/_.#&-])/g, '');
  const find = indexText(text);
  const occurs = (words: string, midNumber = false) => !find(words, midNumber).next().done;
  const emails = new Set(text.match(EMAIL)?.map((email) => email.toLowerCase()));
  const pages = new Set(
    [...(text.match(ADDRESS) ?? []), ...(text.match(RELATIVE) ?? [])].flatMap((address) => {
      const page = pageOf(address);
      const labels = hostOf(page).split('.');
      return [page, pageOf(address.replace(/[?')].*/, '')), ...labels.map((_, at) => labels.slice(at).join('.'))];
    }),
  );

  return ({ kind, text: written }) => {
    if (kind === 'e-mail address') return emails.has(written.toLowerCase());
    if (kind === 'phone number') return nationalForms(written).some((digits) => occurs(digits, true));
    if (kind === 'identifier') return occurs(written) || isbnForms(written).some((digits) => occurs(digits));
    const page = pageOf(written);
    // "amazon.com" is a name as much as an address.
    if (kind === 'site' && occurs(page.replace(/\.\w+$/, ''))) return true;
    const path = page.slice(hostOf(page).length);
    return pages.has(page) || (path !== '' && (pages.has(path) || (/^(?:dx\.)?doi\.org\//.test(page) && occurs(path))));
  };
}

export function checkReference(reference: Reference, isKnown: KnownReferences): ExactFault[] {
  const { kind, text, range } = reference;
  const reason = `The ${kind} "${text}" is in none of the sources.`;
  return isKnown(reference) ? [] : [{ verdict: 'unsupported', range, reason, evidence: [] }];
}

/** An address without what does not change the page that it leads to. */
function pageOf(address: string): string {
  const decoded = new URLSearchParams(`=${address.replaceAll('&', '%26')}`).get('') ?? address;
  return decoded
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?|#.*|[?&]utm_\w+=[^&#]*/g, '')
    .replace(/[/.,;:!?'’)*_]{1,10}$|\/(?=\?)/g, '')
    .replace(/\/index\.html?$/, '');
}

function hostOf(page: string): string {
  return page.replace(/[/?].*/s, '');
}

/** The digits after the country or trunk prefix. Where no space ends a country's, it may have one digit to three. */
function nationalForms(phone: string): string[] {
  const digitsOf = (text: string) => text.replace(/\D/g, '');
  const [, country, rest = ''] = /^\(?(?:\+ ?|00)(\d{1,3}(?=\D))?(.*)/.exec(phone) ?? [];
  const forms = country ? [digitsOf(rest)] : rest ? [1, 2, 3].map((length) => digitsOf(rest).slice(length)) : [];
  return (forms.length ? forms : [digitsOf(phone).replace(/^[178](?=\d{10}$)/, '')]).map((form) =>
    form.replace(/^0/, ''),
  );
}

/** An ISBN has a form of ten digits and one of thirteen, which differ in the check digit. */
function isbnForms(identifier: string): string[] {
  const [, prefix, core] = /^(978)?(\d{9})[\dX]$/.exec(identifier.replace(/[ -]/g, '')) ?? [];
  return core ? [...'0123456789X'].map((check) => `${prefix ? '' : '978'}${core}${check}`).filter(isIsbn) : [];
}

function isIsbn(digits: string): boolean {
  const isShort = digits.length === 10;
  const weighed = [...digits].map(
    (digit, at) => (digit === 'X' ? 10 : Number(digit)) * (isShort ? 10 - at : 1 + 2 * (at % 2)),
  );
  return weighed.reduce((sum, value) => sum + value) % (isShort ? 11 : 10) === 0;
}
