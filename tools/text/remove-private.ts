/** Each pattern is bounded or starts at a token's edge, so matching stays linear. */
const PRIVATE = new RegExp(
  [
    // What follows a word that announces a secret, whatever it looks like.
    String.raw`(?<=\b(?:pass(?:word|code|phrase)|pwd|pin|cvv|cvc|otp|bearer|(?:api|access|secret|private|license)[ _-](?:key|token|code))(?: (?:for|of|to)(?: \S{1,30}){1,3}?(?= is| was|:))?(?: is| was| to)?[\s:=]{1,3})(?!is |was |to |for |of )\S+`,
    String.raw`(?<=\b(?:secret|token|key) ?[:=] ?)\S+`,
    // An IBAN, then any run of seven digits or more: phones, cards, accounts.
    String.raw`\b[a-z]{2}\d{2}(?: [a-z\d]{4}(?= \d| [a-z\d]{0,3}\d)){2,8}(?: \d{1,4})?`,
    String.raw`\p{Nd}(?:[\s().\/\p{Pd}]{0,3}\p{Nd}){6,}`,
  ].join('|'),
  'giu',
);
/** Scripts without spaces end a token too. */
const TOKEN = /[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}，。、；]+/gu;
const GAP = ' ; ';

/** Blanks e-mail and web addresses, phone, card and account numbers, and whatever looks like a secret. */
export function removePrivate(text: string): string {
  // Tokens go first, since a phone number blanked inside an address would leave the rest of the address.
  const blanked = text.replace(TOKEN, (token) => (isOpaque(token) ? '@'.repeat(token.length) : token));
  const hidden = new Uint8Array(text.length);
  for (const { 0: match, index } of text.matchAll(PRIVATE)) hidden.fill(1, index, index + match.length);
  return blanked.replace(/./gs, (unit, at: number) => (hidden[at] ? '@' : unit)).replace(/@+/g, GAP);
}

function isOpaque(token: string): boolean {
  const core = token.replace(/^[^\p{L}\p{N}@]{1,4}|(?:['’]s)?[^\p{L}\p{N}@]{0,4}$/gu, '');
  const mixed = core.length > 6 && /\d/.test(core) && /\p{L}/u.test(core) && !/^\p{L}{1,8}-\d{1,3}$/u.test(core);
  return mixed || core.length > 30 || /[@＠_=\\]|:\/\/|\p{Ll}\.\p{Lu}|\p{Lu}{12}|(?:\p{Ll}\p{Lu}.*){3}/u.test(core);
}
