import { type Encoding, Tokenizer } from 'tokenizers';
import type { Pair } from '../../domain/encoder.ts';
import type { Range } from '../../domain/text.ts';
import type { ModelFiles } from './models/model-store.ts';
import { type JoinPieces, loadSplitTokenizer } from './unigram.ts';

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

export async function loadTokenizer(
  files: Pick<ModelFiles, 'tokenizer' | 'graph'>,
): Promise<(input: Pair | string) => Promise<TokenizedPair>> {
  const { tokenizer, joinPieces } = loadSplitTokenizer(files.graph) ?? {
    tokenizer: Tokenizer.fromFile(files.tokenizer),
  };
  tokenizer.disableTruncation();
  tokenizer.disablePadding();

  return async (input) => {
    const [first, hypothesis] = typeof input === 'string' ? [input] : [input.premise, input.hypothesis];
    const encoding = await tokenizer.encode(asData(first), hypothesis && asData(hypothesis));
    const [sequences, types] = [encoding.getSequenceIds(), encoding.getTypeIds()];
    const all = joinPieces ? joinWords(encoding, sequences, joinPieces) : encoding.getIds().map(asToken);
    const isRead = ({ first }: Token) => sequences[first] === (hypothesis === undefined ? 0 : 1);
    // The tokenizer counts code points.
    const units = [0];
    for (const character of hypothesis ?? first) units.push((units.at(-1) ?? 0) + character.length);
    const unitAt = (token: number, side: 0 | 1) => units[encoding.tokenToChars(token)?.[side] ?? 0] ?? 0;
    return {
      ids: all.map(({ id }) => id),
      typeIds: all.map(({ first }) => types[first] ?? 0),
      hypothesisAt: Math.max(0, all.findIndex(isRead)),
      tokens: all.filter(isRead).map(({ first, last }) => ({ start: unitAt(first, 0), end: unitAt(last, 1) })),
    };
  };
}

/** A token of the model's, made of the library's tokens from `first` to `last`. */
type Token = { id: number; first: number; last: number };

const asToken = (id: number, at: number): Token => ({ id, first: at, last: at });

function joinWords(encoding: Encoding, sequences: (number | null | undefined)[], joinPieces: JoinPieces): Token[] {
  const [ids, words] = [encoding.getIds(), encoding.getWordIds()];
  const tokens: Token[] = [];
  for (let at = 0; at < ids.length; ) {
    let end = at + 1;
    // A control token belongs to no word.
    const isControl = typeof words[at] !== 'number';
    while (!isControl && words[end] === words[at] && sequences[end] === sequences[at]) end++;
    const pieces = isControl ? [{ id: ids[at] as number, length: 1 }] : joinPieces(ids.slice(at, end));
    for (const { id, length } of pieces) {
      tokens.push({ id, first: at, last: at + length - 1 });
      at += length;
    }
  }
  return tokens;
}

/** Drops the hypothesis's last tokens to fit `limit`. A pair that would keep none of them is left too long. */
export function cutHypothesis(pair: TokenizedPair, limit: number): TokenizedPair {
  const excess = pair.ids.length - limit;
  const kept = pair.tokens.length - excess;
  if (excess <= 0 || kept <= 0) return pair;
  const cut = (values: number[]) => values.toSpliced(pair.hypothesisAt + kept, excess);
  return { ...pair, ids: cut(pair.ids), typeIds: cut(pair.typeIds), tokens: pair.tokens.slice(0, kept) };
}
