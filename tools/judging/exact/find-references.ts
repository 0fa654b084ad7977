import type { Range } from '../../../domain/text.ts';
import type { ReadSentence } from '../../text/read-block.ts';
import { placeOf } from '../../text/traced-text.ts';
import { anyOf, EXAMPLE } from './cues.ts';
import { SHORTEST, squash } from './text-index.ts';

/** Something that is right only if it was copied. */
export interface Reference {
  kind: 'link' | 'site' | 'e-mail address' | 'phone number' | 'identifier';
  text: string;
  /** In the block. */
  range: Range;
}

export const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/gi;
/** Without a scheme, only well-known endings tell a site from a file's name. */
const SITE =
  /(?<![\w@./-])(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|gov|edu|example|(?:io|ru|de|fr|es|cn|uk)(?=\/))(?![\w-]|\.\w)(?:\/[\w/%?=&#.~-]{0,500}[\w/])?/g;
const DOI = /\b10\.\d{4,9}\/[\w./()-]{0,200}\w/g;
const ISBN = /(?<=\bISBN(?:-1[03])?(?: is|:)? )\d(?:[ -]?[\dX]){9}(?:(?:[ -]?\d){3})?/g;
const DIGITS = /(?<![\w.,/+$€£#-])(?:\+ ?)?\(?\d(?:[ \u00a0.()\u2010-\u2013-]{0,3}\d){6,14}(?![\w%]|[.,:/-]\d)/g;
const TOKEN = /[a-z\d]{1,60}(?:[\u2010\u2011_/:-][a-z\d]{1,60}){0,8}/gi;

const cue = (words: string, gap: string) => new RegExp(`${anyOf(words)}${gap}$`, 'iu');
const CALL = cue(
  `call calling dial phone telephone tel fax hotline helpline whatsapp reach_us contact_us телефон* тел звон* позвон*
  telefon* rufen rufnummer téléphone tél appel* teléfono llam* 电话 致电 热线 拨打`,
  '[^\\d]{0,30}',
);
const LABEL = cue(
  `order sku (?<!(?:this|that|any|which)_)case ticket invoice reference ref tracking booking confirmation serial docket id
  (?<!(?:status|error|exit)_)code coupon voucher
  заказ* артикул* дел[оау] код* промокод* bestell* aktenzeichen artikelnummer gutschein* rabattcode commande dossier
  référence pedido expediente referencia código cupón 订单 单号 编号 案号 货号 优惠码`,
  '(?:[\\s:：#№"“«号是为]|number|no\\.|nr\\.|n[°º]|is|was|номер|ist|est|es|numéro|número){0,6}',
);
const COUPON = cue(
  '(?:coupon|promo|discount|voucher|use|enter|with)(?:_the)?_code coupon промокод* gutscheincode rabattcode code_promo cupón 优惠码',
  '(?:[\\s:："“«是]|is){1,4}',
);
const AS_EXAMPLE = new RegExp(`${EXAMPLE}[^\\p{L}\\d]{0,5}$`, 'iu');
/** Dates, spans of years, round amounts and measures, which may be put in many ways. */
const VALUE =
  /^(?:\d{4}[-/.–]\d\d?[-/.–]\d\d?(?:[T ].*)?|\d\d?[-/.–]\d\d?[-/.–]\d{2,4}|(?:19|20)\d\d ?[-/–] ?(?:19|20)?\d\d|\d+\.\d+|[\d .]*000|[1-9]\d?(?:[ \u00a0.]\d{3})+|\d+-?[a-z]+(?:-[a-z]+)*|\w+-[a-z]{4,}|\d\d?:\d\d(?:[\d:-]|[AaPp][Mm])*|(?:USD|EUR|GBP|RUB|CNY|RMB|FY).*)$/;

function isPhone(digits: string, before: string): boolean {
  const hasShape = /^\+|^\(\d{2,5}\)|^(?:1[ .-])?\d{3}[.-]\d{3}[.-]\d{4}$|^8[ -]\(?\d{3}\)?[ -]\d{3}-\d\d-\d\d$/.test(
    digits,
  );
  if (/^\+ ?\d{1,3}(?:[ .]\d{3})+$/.test(digits) || !hasShape) {
    return CALL.test(before) && (/^[+0]/.test(digits) || !VALUE.test(digits));
  }
  return true;
}

function isIdentifier(token: string, before: string): boolean {
  const digits = token.replace(/\D/g, '').length;
  if (squash(token).length < SHORTEST || VALUE.test(token) || /[X]{3}/.test(token)) return false;
  if (!digits) return /^[A-Z-]+$/.test(token) && COUPON.test(before);
  if (/^[A-Z]/.test(token) && !/[a-z]/.test(token) && digits >= 5 && !/^(?:ISO|IEC|EN|DIN|Q\d|H\d)/.test(token))
    return true;
  return LABEL.test(before) && (/[A-Z]/.test(token) || digits >= 5);
}

const FINDERS: [Reference['kind'], RegExp, ((text: string, before: string) => boolean)?][] = [
  ['e-mail address', EMAIL],
  ['link', SITE, (address) => address.includes('/')],
  ['site', SITE],
  ['identifier', DOI],
  ['identifier', ISBN],
  ['phone number', DIGITS, isPhone],
  ['identifier', TOKEN, isIdentifier],
];
const SCHEMES: [RegExp, Reference['kind']][] = [
  [/^(?=https?:\/\/|www\.)/i, 'link'],
  [/^mailto:|\?.*/gi, 'e-mail address'],
  [/^tel:/i, 'phone number'],
];

/** The links, e-mail addresses, phone numbers and identifiers of a sentence, code and examples aside. */
export function findReferences({ links, written, block }: ReadSentence): Reference[] {
  const linked = links.flatMap(({ url, range }): Reference[] => {
    const [scheme, kind] = SCHEMES.find(([pattern]) => url.search(pattern) === 0) ?? [];
    // A template, or a server of the reader's own, is nothing that a source must list.
    if (!scheme || !kind || /[{<]|\/\/(?:localhost|127\.0\.0\.1)\b/.test(url)) return [];
    const at = block.slice(range.start, range.end).lastIndexOf(url);
    const place = at < 0 ? range : { start: range.start + at, end: range.start + at + url.length };
    return [{ kind, text: url.replace(scheme, ''), range: place }];
  });

  const taken = new Uint8Array(written.text.length);
  const spelled = FINDERS.flatMap(([kind, pattern, accepts]) =>
    Array.from(written.text.matchAll(pattern)).flatMap(({ 0: text, index: start }): Reference[] => {
      const end = start + text.length;
      const before = written.text.slice(Math.max(0, start - 50), start);
      if (taken.subarray(start, end).includes(1) || (accepts && !accepts(text, before))) return [];
      taken.fill(1, start, end);
      return AS_EXAMPLE.test(before) ? [] : [{ kind, text, range: placeOf(written, { start, end }) }];
    }),
  );
  return [...linked, ...spelled];
}
