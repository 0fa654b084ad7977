/** The shortest run of letters and digits that can be looked up. */
export const SHORTEST = 5;

/**
 * Gives the offsets at which some words occur, whatever their case, accents, punctuation and spacing. With `midNumber`
 * they may start inside a number, as a phone number does after its prefix.
 */
export type TextIndex = (words: string, midNumber?: boolean) => Generator<number>;

const WORD = /\p{sc=Han}|\p{N}+|(?:(?!\p{sc=Han})[\p{L}\p{M}]){1,200}/gu;

function* foldWords(text: string): Generator<{ word: string; start: number }> {
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const plain = /^\w+$/.test(word) ? word : word.normalize('NFKD').replace(/\p{M}/gu, '');
    yield { word: plain.toLowerCase().replaceAll('ß', 'ss'), start: index };
  }
}

export function squash(text: string): string {
  return Array.from(foldWords(text), ({ word }) => word).join('');
}

/** Chains the places that start with the same letters, in typed arrays, so that a long source costs little memory. */
export function indexText(text: string): TextIndex {
  const words: string[] = [];
  /** For each letter that starts a word, the word's offset in the text; -1 for the others. */
  const offsets: number[] = [];
  for (const { word, start } of foldWords(text)) {
    words.push(word);
    for (let at = 0; at < word.length; at++) offsets.push(at ? -1 : start);
  }
  const letters = words.join('');
  const heads = new Int32Array(letters.length + 1).fill(-1);
  const next = new Int32Array(letters.length);
  const slotOf = (within: string, from: number) => {
    let hash = 0;
    for (let at = from; at < from + SHORTEST; at++) hash = Math.imul(hash ^ within.charCodeAt(at), 0x01000193);
    return (hash >>> 0) % heads.length;
  };
  for (let at = letters.length - SHORTEST; at >= 0; at--) {
    if (offsets[at] === -1 && !/\d/.test(letters.charAt(at))) continue;
    const slot = slotOf(letters, at);
    next[at] = heads[slot] as number;
    heads[slot] = at;
  }

  return function* (wanted, midNumber = false) {
    const needle = squash(wanted);
    for (let at = heads[slotOf(needle, 0)] as number; at >= 0; at = next[at] as number) {
      const isWhole = (midNumber || offsets[at] !== -1) && offsets[at + needle.length] !== -1;
      if (isWhole && letters.startsWith(needle, at)) yield offsets[at] as number;
    }
  };
}
