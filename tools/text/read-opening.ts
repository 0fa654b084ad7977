/** In UTF-8 bytes, which makes about as many tokens in any script: some 85 English words, or 166 Chinese characters. */
const MAX_BYTES = 500;

/** Whether a post has a link tells where it was collected, not whether it is true. */
const LINK = /\bhttps?:\/\/[!-~]*|\b(?:www|pic\.twitter)\.[!-~]+/gi;
const UNFINISHED_WORD = /(?<= )[^ ]{1,30}$/;

export interface Piece {
  title?: string | undefined;
  text: string;
}

/** A piece of news on one line: its title and its text, without links. */
export function readWhole({ title = '', text }: Piece): string {
  const [heading, body] = [tidy(title), tidy(text)];
  return body.startsWith(heading) ? body : `${heading} ${body}`.trim();
}

/** As much of it as a head reads. */
export function readOpening(piece: Piece): string {
  const whole = readWhole(piece);
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(MAX_BYTES));
  return read === whole.length ? whole : whole.slice(0, read).replace(UNFINISHED_WORD, '').trim();
}

function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(LINK, ' ')
    .replace(/[\s\u200b\p{Cc}]+/gu, ' ')
    .trim();
}
