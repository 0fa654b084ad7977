import type { Range } from '../../../domain/text.ts';
import type { ReadSentence } from '../../text/read-block.ts';
import { countWords } from '../../text/sentence-shape.ts';
import { placeOf, type Traced } from '../../text/traced-text.ts';
import type { ExactFault } from './fault.ts';
import { findQuotations, INTERRUPTION } from './find-quotations.ts';
import type { Occurrence, Quotable } from './quotable.ts';
import { findRivalSpeakers } from './speakers.ts';
import { SHORTEST, squash } from './text-index.ts';

/** An unbroken run of words that the answer gives as someone's own. */
export interface Quoted {
  words: string;
  /** In the block. */
  range: Range;
  attribution: string;
}

/** Fewer words in quotation marks are as likely a term or irony. */
const FEWEST_WORDS = 4;
/** Words that stand in the evidence more often than this are nobody's in particular. */
const MOST_OCCURRENCES = 6;
/** Where a quotation may leave its source: an ellipsis, a bracketed change with the word it touches, a new sentence. */
const BREAK = new RegExp(
  `…+|\\.(?: ?\\.){2,}|[\\p{Lu}\\p{Ll}]{0,30}\\[[^\\][]{0,200}\\][\\p{Lu}\\p{Ll}]{0,30}|\\(sic\\)|\\n|${INTERRUPTION.source}|$`,
  'gu',
);

const CONNECTIVE = / (?:and|or|who|which|that) /;

const byParagraph = new WeakMap<Traced, Map<number, Quoted[]>>();

/** The parts of attributed quotations that lie in a sentence. A quotation may have opened in an earlier one. */
export function quotedIn({ paragraph, written, leadIn }: ReadSentence): Quoted[] {
  const lines = byParagraph.get(paragraph) ?? readParagraph(paragraph, leadIn);
  byParagraph.set(paragraph, lines);
  return lines.get(written.origin[0] ?? -1) ?? [];
}

/** Keyed by where each sentence starts in the block. */
function readParagraph(paragraph: Traced, leadIn: string | undefined): Map<number, Quoted[]> {
  const { text, origin } = paragraph;
  const lines = new Map<number, Quoted[]>();
  let [lineStart, lineEnd] = [0, -1];
  for (const { start, end, attribution } of findQuotations(text, leadIn)) {
    const quoted = text.slice(start, end);
    if (!attribution || countWords(quoted) < FEWEST_WORDS) continue;
    let from = 0;
    for (const { 0: gap, index } of quoted.matchAll(BREAK)) {
      const run = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(quoted.slice(from, index));
      const at = start + from + (run?.index ?? 0);
      from = index + gap.length;
      if (!run || squash(run[0]).length < SHORTEST) continue;
      while (lineEnd < at)
        [lineStart, lineEnd] = [lineEnd + 1, (text.indexOf('\n', lineEnd + 1) + 1 || text.length + 1) - 1];
      const key = origin[lineStart] ?? -1;
      const runs = lines.get(key) ?? [];
      runs.push({ words: run[0], range: placeOf(paragraph, { start: at, end: at + run[0].length }), attribution });
      lines.set(key, runs);
    }
  }
  return lines;
}

/** Whether the words are in the evidence, and from that speaker. */
export function checkQuoted(quoted: Quoted, sentence: ReadSentence, find: Quotable, language: string): ExactFault[] {
  const found: Occurrence[] = [];
  for (const occurrence of find(quoted.words)) if (found.push(occurrence) > MOST_OCCURRENCES) return [];
  const [first] = found;
  if (!first) {
    if (isWovenIn(quoted.words, find)) return [];
    const reason = `The quotation "${quoted.words}" is not in the evidence word for word.`;
    return [{ verdict: 'unsupported', range: quoted.range, reason, evidence: [], mend: 'restore' }];
  }

  const rivals = found.map(
    ({ attribution, context }) => attribution && findRivalSpeakers(quoted.attribution, attribution, context, language),
  );
  const [speakers] = rivals;
  const { passage } = first;
  if (!speakers || !passage || !rivals.every(Boolean)) return [];
  const { ours, theirs } = speakers;
  // The sentence that names the speaker carries the fault, unless a lead-in does so.
  const start = sentence.written.text.indexOf(ours);
  if (start < 0 && quoted.attribution !== sentence.leadIn) return [];
  const range = start < 0 ? quoted.range : placeOf(sentence.written, { start, end: start + ours.length });
  const reason = `The evidence gives these words to ${passage.origin.private ? 'someone else' : theirs}, not to ${ours}.`;
  const mend = start < 0 ? undefined : { replacement: theirs };
  return [{ verdict: 'refuted', range, reason, mend, evidence: [{ passage, stance: 'refutes' }] }];
}

/** A phrase that is fitted into the writer's own sentence may gain a connective between the source's words. */
function isWovenIn(words: string, find: Quotable): boolean {
  const parts = words.split(CONNECTIVE).filter((part) => squash(part).length >= SHORTEST);
  return /^\p{Ll}/u.test(words) && parts.length > 1 && parts.every((part) => !find(part).next().done);
}
