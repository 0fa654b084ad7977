import { decodeHTMLStrict } from 'entities/decode';
import { oneLine } from '../../text/one-line.ts';

const LINK = /!?\[([^[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)/g;
const EMPHASIS = /(?<![\p{L}\p{N}*_\\])(\*{1,3}|_{1,3}|~~)(?=[^\s*_~])(.*?[^\s\\])\1(?![A-Za-z\d*_])|(\*\*|`)(.+?)\3/gu;
const ESCAPE = /\\([|*_#[\]`<>$.~-])/g;

/** A passage without its inline Markdown. The input is at most a passage long, which bounds the patterns' work. */
export function toPlainText(markdown: string): string {
  const spaced = oneLine(markdown);
  if (!/[*_`~[\\&]/.test(spaced)) return spaced;
  const unwrapped = spaced.replace(LINK, '$1').replace(EMPHASIS, '$2$4').replace(EMPHASIS, '$2$4');
  return decodeHTMLStrict(unwrapped.replace(ESCAPE, '$1')).trim();
}
