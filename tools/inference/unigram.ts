import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from 'tokenizers';

// The library keeps a SentencePiece vocabulary in a trie of 120 to 300 MB, which takes longer to build than the model
// takes to load. So it gets the single characters alone, and normalises, splits into words and tracks offsets as ever;
// the characters of each word are joined into the likeliest pieces here.

/** A tokenizer whose ids are those of characters. */
const CHARACTERS_FILE = 'characters.json';
/**
 * Three columns with a row for each node, breadth first: the character that leads to it, its first child, and the id of
 * the piece that ends there, or -1. The root has the id of the unknown piece.
 */
const TRIE_FILE = 'trie.int32';
/** The pieces' log-probabilities. */
const SCORES_FILE = 'scores.float64';
/** As in SentencePiece. */
const UNKNOWN_PENALTY = 10;

/** A piece's id, and how many characters it takes. */
type Piece = { id: number; length: number };

export type JoinPieces = (characters: number[]) => Piece[];

/** Writes the parts of a Unigram tokenizer into `folder`, and nothing for any other kind. */
export function splitTokenizer(file: string, folder: string): void {
  const tokenizer = JSON.parse(readFileSync(file, 'utf8'));
  const { type, unk_id: unknown, byte_fallback, vocab } = tokenizer.model;
  const added: { id: number; special: boolean }[] = tokenizer.added_tokens ?? [];
  const isPlain = !byte_fallback && typeof unknown === 'number' && added.every(({ special }) => special);
  if (type !== 'Unigram' || !isPlain) return;

  const entries: [string, number][] = vocab;
  // No text spells a control token.
  const pieces = entries.map(([piece], id) => (added.some((token) => token.id === id) ? '' : piece));
  const scores = Float64Array.from(entries, ([, score]) => score);
  scores[unknown] = scores.reduce((a, b) => Math.min(a, b)) - UNKNOWN_PENALTY;
  const characters = ['', ...new Set(pieces.join(''))];
  const ids = new Map(characters.map((character, id) => [character, id]));
  const spellings = pieces.map((piece) => Array.from(piece, (character) => ids.get(character) as number));
  const model = { type, unk_id: 0, vocab: characters.map((character) => [character, 0]) };

  const write = (name: string, data: string | NodeJS.ArrayBufferView) =>
    writeFileSync(join(folder, name), data, { flush: true });
  write(CHARACTERS_FILE, JSON.stringify({ ...tokenizer, added_tokens: [], model }));
  write(TRIE_FILE, buildTrie(spellings, unknown));
  write(SCORES_FILE, scores);
}

function buildTrie(spellings: number[][], unknown: number): Int32Array {
  const nodes = [{ character: 0, depth: 0, below: [...spellings.keys()] }];
  const firstChildren: number[] = [];
  const pieces: number[] = [];
  for (const { depth, below } of nodes) {
    const byNext = new Map<number | undefined, number[]>();
    for (const id of below.splice(0)) {
      const next = spellings[id]?.[depth];
      if (!byNext.get(next)?.push(id)) byNext.set(next, [id]);
    }
    pieces.push(depth ? (byNext.get(undefined)?.at(-1) ?? -1) : unknown);
    firstChildren.push(nodes.length);
    for (const character of [...byNext.keys()].filter((next) => next !== undefined).sort((a, b) => a - b)) {
      nodes.push({ character, depth: depth + 1, below: byNext.get(character) as number[] });
    }
  }
  return Int32Array.from(nodes.map(({ character }) => character).concat(firstChildren, pieces));
}

export function loadSplitTokenizer(folder: string): { tokenizer: Tokenizer; joinPieces: JoinPieces } | undefined {
  if (!existsSync(join(folder, TRIE_FILE))) return undefined;
  const read = (name: string) => new Uint8Array(readFileSync(join(folder, name))).buffer;
  const [trie, scores] = [new Int32Array(read(TRIE_FILE)), new Float64Array(read(SCORES_FILE))];
  const nodes = trie.length / 3;
  const [firstChildren, pieces] = [trie.subarray(nodes, 2 * nodes), trie.subarray(2 * nodes)];
  const unknown = pieces[0] as number;

  function childOf(node: number, character: number): number | undefined {
    for (let low = firstChildren[node] as number, high = firstChildren[node + 1] ?? nodes; low < high; ) {
      const middle = (low + high) >> 1;
      if (trie[middle] === character) return middle;
      if ((trie[middle] as number) < character) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** Viterbi's algorithm. Of two equal paths, that with the longer last piece wins, as in the library. */
  function joinPieces(characters: number[]): Piece[] {
    const best: (Piece & { score: number })[] = [];
    for (let start = 0; start < characters.length; start++) {
      let node: number | undefined = 0;
      for (let end = start + 1; node !== undefined && end <= characters.length; end++) {
        node = childOf(node, characters[end - 1] as number);
        const found = node === undefined ? -1 : (pieces[node] as number);
        if (found < 0 && end > start + 1) continue;
        const id = found < 0 ? unknown : found;
        const score = (best[start]?.score ?? 0) + (scores[id] as number);
        if (score > (best[end]?.score ?? -Infinity)) best[end] = { id, length: end - start, score };
      }
    }
    const path: Piece[] = [];
    for (let end = characters.length; end > 0; ) {
      const [piece, next] = [best[end] as Piece, path.at(-1)];
      end -= piece.length;
      if (piece.id === unknown && next?.id === unknown) next.length += piece.length;
      else path.push(piece);
    }
    return path.reverse();
  }

  return { tokenizer: Tokenizer.fromFile(join(folder, CHARACTERS_FILE)), joinPieces };
}
