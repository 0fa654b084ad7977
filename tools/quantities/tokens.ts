import type { Range } from '../../domain/text.ts';

export interface Token extends Range {
  text: string;
  /** Lower case, with one form of each dash and apostrophe. */
  key: string;
  type: 'digits' | 'word' | 'han' | 'mark';
  /** No space stands before it. */
  glued: boolean;
}

// Asterisks are passed over like spaces, so that emphasis does not part a number from its unit.
const TOKEN = /([0-9]+)|([\u4e00-\u9fff])|([\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}µ]+)|[^\s*]|\n/gu;
const VARIANTS = new Map(Object.entries({ '–': '-', '‑': '-', '‐': '-', '−': '-', '’': "'", '％': '%', '～': '~' }));

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let end = -1;
  for (const match of text.matchAll(TOKEN)) {
    const { 0: written, index: start } = match;
    const type = match[3] ? 'word' : match[1] ? 'digits' : match[2] ? 'han' : 'mark';
    const key = type === 'mark' ? (VARIANTS.get(written) ?? written) : written.toLowerCase();
    tokens.push({ start, end: start + written.length, text: written, key, type, glued: start === end });
    end = start + written.length;
  }
  return tokens;
}

/** Something read from the tokens before `next`. */
export interface Read<T> extends Range {
  value: T;
  next: number;
}

interface Node<T> {
  children: Map<string, Node<T>>;
  /** By exact spelling; `loose` is for any case. */
  exact: Map<string, T>;
  loose?: T;
}

const createNode = <T>(): Node<T> => ({ children: new Map(), exact: new Map() });

/** Finds the longest known phrase at a token. The first meaning given to a spelling stays. */
export class Phrases<T> {
  readonly #root = createNode<T>();

  add(phrase: string, value: T, matchCase = false): this {
    const tokens = tokenize(phrase);
    let node = this.#root;
    for (const { key } of tokens) {
      const child = node.children.get(key) ?? createNode<T>();
      node.children.set(key, child);
      node = child;
    }
    const spelling = tokens.map((token) => token.text).join('');
    if (!node.exact.has(spelling)) node.exact.set(spelling, value);
    if (!matchCase) node.loose ??= value;
    return this;
  }

  /** `list` is separated by commas. */
  addAll(list: string, value: T, matchCase = false): this {
    for (const phrase of list.split(',')) if (phrase) this.add(phrase, value, matchCase);
    return this;
  }

  read(tokens: Token[], at: number): Read<T> | undefined {
    let node = this.#root;
    let found: Read<T> | undefined;
    let spelling = '';
    for (let index = at; ; index++) {
      const token = tokens[index];
      const child = token && node.children.get(token.key);
      if (!token || !child) return found;
      node = child;
      spelling += token.text;
      const value = node.exact.get(spelling) ?? node.loose;
      if (value !== undefined) found = { value, start: tokens[at]?.start ?? 0, end: token.end, next: index + 1 };
    }
  }
}

export function isCapitalized(word: string): boolean {
  return word.charAt(0) !== word.charAt(0).toLowerCase();
}
