import type { JudgeInput, Outcome } from '../../../domain/judge.ts';
import type { Labelled } from '../../../domain/labelled.ts';
import type { Sentence } from '../../../domain/text.ts';
import { openRequestSources } from '../../evidence/request-sources.ts';
import { languageOf } from '../../text/language-of.ts';
import { createOffsets } from '../../text/offsets.ts';
import { readBlock, startReading } from '../../text/read-block.ts';
import { splitBlocks } from '../../text/split-blocks.ts';
import { findTerms, findWords } from '../../text/words.ts';
import { type Frame, frameClaim } from '../frame-claim.ts';

export interface LabelledSentence {
  frame: Frame;
  /** The truth is one of these. */
  outcomes: Outcome[];
  /** Whether each word is at fault; undefined when the label does not say. */
  faultyWords: boolean[] | undefined;
  /** Where each word stands in the answer; empty for one that was filled in. */
  places: { start: number; end: number }[];
}

/** The labelled faults in UTF-16 units. */
function faultsOf({ request, faults }: Labelled): NonNullable<Labelled['faults']> | undefined {
  if (request.offsets !== 'codepoint') return faults;
  const { toUtf16 } = createOffsets(request.text);
  return faults?.map((fault) => ({ ...fault, start: toUtf16(fault.start), end: toUtf16(fault.end) }));
}

/** Reads a labelled answer as a check would, and hands its label down to its sentences and words. */
export async function labelSentences(answer: Labelled): Promise<LabelledSentence[]> {
  const { request, label } = answer;
  const language = languageOf(request);
  const source = openRequestSources(request, language);
  const faults = faultsOf(answer);

  const sentences: { sentence: Sentence; offset: number }[] = [];
  let reading = startReading(request, language);
  for (const { start, end } of splitBlocks(request.text)) {
    const block = readBlock(request.text.slice(start, end), reading);
    sentences.push(
      ...block.sentences.filter(({ isAside }) => !isAside).map((sentence) => ({ sentence, offset: start })),
    );
    reading = block.reading;
  }
  const isClean = label === 'supported' || label === 'no-claims';
  // Nothing says which of several sentences is the faulty one.
  if (!isClean && !faults?.length && sentences.length > 1) return [];

  return Promise.all(
    sentences.map(async ({ sentence: { statement, topics, origin }, offset }) => {
      const query = { statement, topics, language, question: request.question };
      const frame = frameClaim(query, (await source?.search(query)) ?? []);
      const places = findWords(statement, language).map(({ start, end }) => {
        const at = origin[start] ?? -1;
        return at < 0 ? { start: -1, end: -1 } : { start: offset + at, end: offset + at + end - start };
      });
      const hits = places.map(({ start, end }) => faults?.find((fault) => fault.start < end && start < fault.end));
      const isFaulty = faults?.length ? hits.some(Boolean) : !isClean;
      const kinds = faults?.length ? hits.flatMap((hit) => (hit ? [hit.verdict ?? label] : [])) : [label];
      const outcomes = isFaulty ? faultOutcomes(kinds) : cleanOutcomes(frame.input, label, sentences.length);
      return { frame, outcomes, places, faultyWords: isClean || faults?.length ? hits.map(Boolean) : undefined };
    }),
  );
}

function faultOutcomes(kinds: Labelled['label'][]): Outcome[] {
  if (kinds.includes('refuted')) return ['refuted'];
  return kinds.every((kind) => kind === 'unsupported') ? ['unsupported'] : ['refuted', 'unsupported'];
}

/** In a longer answer, a sentence that nobody faulted and that shares little with the sources may be mere chatter. */
function cleanOutcomes(input: JudgeInput, label: Labelled['label'], sentenceCount: number): Outcome[] {
  if (label === 'no-claims') return ['notAClaim'];
  const isLoose = 2 * input.evidenceTerms.length <= findTerms(input.statement, input.language).size;
  return sentenceCount > 1 && isLoose ? ['supported', 'notAClaim'] : ['supported'];
}
