const NAMES = String.raw`(?: (?:\p{Lu}[\p{L}'’/-]*,?|\p{Lu}\.|and|&|/|via|van|von|de)){2,8}`;
const CREDIT = new RegExp(
  [
    `^(?:By|(?:Written|Words|Story) by|(?:Photos?|Photographs?|Image|Illustration)(?: by|(?: credit)?:))${NAMES}$`,
    String.raw`^(?:Copyright|\(c\)) (?:\(c\) )?\d{4}\b.{0,60}$|^All rights reserved\.?$`,
    String.raw`^.{0,60}\b\d{1,2} min read$`,
  ].join('|'),
  'u',
);

/** Whether a line is about the document itself: who made it, who owns it, how long it is. `source` is its Markdown. */
export function isCredit(words: string, source: string): boolean {
  return CREDIT.test(words) || /^\W{0,3}©.{0,60}$/.test(source);
}
