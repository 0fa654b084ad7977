import { Tokenizer } from 'tokenizers';
import type { Pair } from '../../domain/encoder.ts';
import type { Range } from '../../domain/text.ts';

export interface TokenizedPair {
  ids: number[];
  typeIds: number[];
  /** The index of the hypothesis's first token. A lone text counts as the hypothesis. */
  hypothesisAt: number;
  /** Where each of its tokens stands in it, in UTF-16 units. */
  tokens: Range[];
}

/** Text that spells a control token must not act as one. The replacement keeps every offset. */
const asData = (text: string) => text.replace(/\[(CLS|SEP|PAD|MASK|UNK)\]|<(\/?s|pad|mask|unk)>/g, '($1$2)');

export function loadTokenizer(file: string): (input: Pair | string) => Promise<TokenizedPair> {
  const tokenizer = Tokenizer.fromFile(file);
  tokenizer.disableTruncation();
  tokenizer.disablePadding();

  return async (input) => {
    const [first, hypothesis] = typeof input === 'string' ? [input] : [input.premise, input.hypothesis];
    const encoding = await tokenizer.encode(asData(first), hypothesis && asData(hypothesis));
    const sequences = encoding.getSequenceIds();
    const last = hypothesis === undefined ? 0 : 1;
    // The tokenizer counts code points.
    const units = [0];
    for (const character of hypothesis ?? first) units.push((units.at(-1) ?? 0) + character.length);
    const tokens = encoding
      .getOffsets()
      .filter((_, at) => sequences[at] === last)
      .map(([start = 0, end = 0]) => ({ start: units[start] ?? 0, end: units[end] ?? 0 }));
    const hypothesisAt = Math.max(0, sequences.indexOf(last));
    return { ids: encoding.getIds(), typeIds: encoding.getTypeIds(), hypothesisAt, tokens };
  };
}

/** Drops the hypothesis's last tokens to fit `limit`. A pair that would keep none of them is left too long. */
export function cutHypothesis(pair: TokenizedPair, limit: number): TokenizedPair {
  const excess = pair.ids.length - limit;
  const kept = pair.tokens.length - excess;
  if (excess <= 0 || kept <= 0) return pair;
  const cut = (values: number[]) => values.toSpliced(pair.hypothesisAt + kept, excess);
  return { ...pair, ids: cut(pair.ids), typeIds: cut(pair.typeIds), tokens: pair.tokens.slice(0, kept) };
}
