import type { Origin, SourceDocument } from '../../../domain/evidence.ts';
import type { Range } from '../../../domain/text.ts';
import { sliceOf } from '../../text/ranges.ts';
import type { ReadSentence } from '../../text/read-block.ts';
import { labelsReferences } from '../../text/read-lead-in.ts';
import { placeOf } from '../../text/traced-text.ts';
import { anyOf } from './cues.ts';

export interface Mark {
  label: string;
  /** In the block. The labels of "[1, 2]" share one. */
  range: Range;
  /** The sources that it may mean; empty when it names none. */
  origins: Origin[];
}

/** Gives those of a sentence's citation marks that evidently refer to the request's sources. */
export type ResolveMarks = (sentence: ReadSentence) => Mark[];

const FOOTNOTE = /^[ \t>*-]{0,8}(?:\[\^?[\w-]{1,30}\]:|\[\d{1,3}\] \S)/m;
const NUMBERED =
  /(?:^|\\n|["[(<])[ \t#*]{0,8}(?:passage|source|doc(?:ument)?|context|источник|quelle|fuente|来源)[ _#]{0,2}(\d{1,3})\b/gim;
const BRACKETED = /[[【]\^?(\d{1,3}(?:[,–-] ?\d{1,3}){0,20})[\]】]/g;
export const BRACKETED_ID = /\[(\p{L}[^\s[\]]{0,80})\]/gu;
/** Brackets also hold intervals, indexes and the keys of a keypad. */
const NO_CITATION = new RegExp(
  `(?:${anyOf('range interval array list vector shape index press key is are of to be returns?')}|[=∈\\]])\\s?$`,
  'iu',
);

export function createMarkResolver(answer: string, sources: SourceDocument[]): ResolveMarks {
  const hasOwnList =
    FOOTNOTE.test(answer) || answer.split('\n').some((line) => labelsReferences(line.replace(/[#*_]/g, '').trim()));
  const named = new Map<string, Origin[]>();
  const inner = new Set<string>();
  let holdsSeveral = false;
  for (const { origin, text } of sources) {
    // The reader gives "5" for "[doc5]".
    const label = /^\D*(\d{1,3})$/.exec(origin.id)?.[1];
    if (label) named.set(String(Number(label)), [...(named.get(String(Number(label)))?.slice(-3) ?? []), origin]);
    holdsSeveral ||= new Set(Array.from(text.matchAll(NUMBERED), (match) => match[1])).size > 1;
    for (const [, labels = ''] of text.matchAll(BRACKETED)) for (const one of labels.split(/\D+/)) inner.add(one);
  }
  const byId = new Map(sources.map(({ origin }) => [origin.id, origin]));
  const originsOf = (label: string) => {
    const [exact, byPosition] = [byId.get(label), sources[Number(label) - 1]?.origin];
    return exact ? [exact] : [...new Set([...(named.get(label) ?? []), ...(byPosition ? [byPosition] : [])])];
  };
  const used = Array.from(answer.matchAll(BRACKETED)).flatMap(([, labels = '']) => labels.split(/\D+/));
  const countsFromZero = used.includes('0') && !originsOf('0').length;
  const citesSources = used.some((label) => originsOf(label).length);
  if (hasOwnList || holdsSeveral || countsFromZero) return () => [];

  const shapeOf = (id: string) => id.replace(/\d+/g, '0');
  const shapes = new Set([...byId.keys()].map(shapeOf));
  // The reader knows no ids, so it leaves a mark such as "[kb-12]" among the words.
  const idMarks = ({ written }: ReadSentence) =>
    Array.from(written.text.matchAll(BRACKETED_ID)).flatMap(({ 0: mark, 1: label = '', index: start }): Mark[] => {
      const range = placeOf(written, { start, end: start + mark.length });
      return shapes.has(shapeOf(label)) ? [{ label, range, origins: originsOf(label) }] : [];
    });

  const numberMarks = ({ citations, block }: ReadSentence) => {
    let previous: Mark | undefined;
    return citations.flatMap(({ label, range }) => {
      const written = sliceOf(block, range);
      const before = block.slice(Math.max(0, range.start - 12), range.start);
      const follows = previous !== undefined && range.start - previous.range.end <= 1;
      const origins = originsOf(label);
      // The numbers in "【4:0†source】" count a chat's messages, not its sources.
      if (inner.has(label) || written.includes('†') || (!follows && NO_CITATION.test(before))) return [];
      const isIndex = /\w$/.test(before) && !citesSources;
      if (!origins.length && (isIndex || !/^\d+$/.test(label))) return [];
      previous = { label, range, origins };
      return [previous];
    });
  };
  return (sentence) => [...numberMarks(sentence), ...idMarks(sentence)].sort((a, b) => a.range.start - b.range.start);
}
