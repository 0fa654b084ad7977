import type { Llm } from '../domain/llm.ts';
import type { Found } from '../domain/manipulation.ts';
import type { Report } from '../domain/report.ts';
import type { Request } from '../domain/request.ts';
import type { Range, Replacement } from '../domain/text.ts';
import { rewordPrompt } from '../prompts/reword.ts';
import { placeRewrite } from '../tools/llm/place-rewrite.ts';
import { readProse } from '../tools/manipulation/read-prose.ts';
import { readRewording } from '../tools/manipulation/read-rewording.ts';
import { allMoved, moved, overlaps, sliceOf } from '../tools/text/ranges.ts';
import { splitBlocks } from '../tools/text/split-blocks.ts';

/** The neutral wording of one sentence. Offsets are those of the whole text. */
export interface Rewording {
  range: Range;
  edits: Replacement[];
  techniques: string[];
}

interface Proposers {
  language: string;
  llm: Llm;
  /** A check with no LLM. */
  check(request: Request): Promise<Report>;
}

/** Asks in one call for neutral wordings of the author's own manipulation, and keeps those that say nothing new. */
export async function proposeRewordings(text: string, found: Found[], { language, llm, check }: Proposers) {
  const loaded = findLoaded(
    text,
    found.filter(({ quoted }) => !quoted),
    language,
  );
  const items = loaded.map(({ sentence, spans }) => ({
    sentence: sentence.text,
    spans: spans.map((span) => ({ words: sliceOf(sentence.text, span), technique: span.technique })),
  }));
  const replies = await llm.ask(rewordPrompt, items);

  const rewordings: Rewording[] = [];
  for (const [at, { block, sentence, spans }] of loaded.entries()) {
    const reworded = replies[at]?.sentence.trim() ?? '';
    const edits = reworded ? readRewording(sentence.text, spans, reworded, language) : undefined;
    const read = {
      ...sentence,
      kind: 'prose' as const,
      statement: sentence.text,
      topics: [],
      citations: [],
      links: [],
    };
    const placed = edits && placeRewrite(sliceOf(text, block), read, edits, []);
    if (!placed) continue;
    const { verdict, manipulation } = await check({ text: reworded, sources: [sentence.text], language });
    const follows = verdict === 'supported' || verdict === 'no-claims';
    if (!follows || !manipulation?.every(({ quoted }) => quoted)) continue;
    const techniques = [...new Set(spans.map(({ technique }) => technique))];
    rewordings.push({
      range: moved(sentence.range, block.start),
      edits: allMoved(placed, block.start),
      techniques,
    });
  }
  return { rewordings, asked: loaded.length };
}

/** The sentences that hold a span, each in its block, with the spans in the sentence's own offsets. */
function findLoaded(text: string, found: Found[], language: string) {
  return splitBlocks(text).flatMap((block) => {
    const inBlock = found.filter((span) => overlaps(span, block)).map((span) => moved(span, -block.start));
    return (inBlock.length ? readProse(sliceOf(text, block), language) : []).flatMap((sentence) => {
      const spans = inBlock
        .filter((span) => overlaps(span, sentence.range))
        .map(({ start, end, technique }) => ({
          start: sentence.origin.findIndex((place) => place >= start),
          end: sentence.origin.findLastIndex((place) => place < end) + 1,
          technique,
        }));
      return spans.length ? [{ block, sentence, spans }] : [];
    });
  });
}
