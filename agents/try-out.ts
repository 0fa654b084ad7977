import type { Replacement, Sentence } from '../domain/text.ts';
import { countLeading } from '../tools/text/count-leading.ts';
import { applyEdits, traceBack } from '../tools/text/edits.ts';
import { type Reading, type ReadSentence, readBlock } from '../tools/text/read-block.ts';
import type { Assessor, Finding } from './assess.ts';
import { SURE } from './certainty.ts';

/** A block, read and judged. `reading` is the state after it. */
export interface Draft {
  text: string;
  sentences: ReadSentence[];
  findings: Finding[];
  reading: Reading;
}

export async function checkBlock(text: string, reading: Reading, assessor: Assessor): Promise<Draft> {
  const read = readBlock(text, reading);
  const findings: Finding[] = [];
  for await (const finding of assessor.assess(read.sentences)) findings.push(finding);
  return { text, findings, ...read };
}

/** Checks a block afresh with some edits applied, and matches its sentences with those before. */
export async function tryOut(before: Draft, edits: Replacement[], reading: Reading, assessor: Assessor) {
  const { findings } = await checkBlock(applyEdits(before.text, edits), reading, assessor);
  const toBefore = traceBack(edits);
  const after = new Map<Sentence | undefined, Finding[]>();
  for (const finding of findings) {
    const sentence = sentenceAt(before.sentences, toBefore(middleOf(finding.sentence)));
    after.set(sentence, [...(after.get(sentence) ?? []), finding]);
  }
  const earlier = new Map<Sentence, Finding>(before.findings.map((finding) => [finding.sentence, finding]));

  /** Whether every claim that the sentence became is good enough. */
  const holds = (sentence: Sentence, isGood: (support: number, verdict: string) => boolean) =>
    (after.get(sentence) ?? []).every((now) => {
      if (now.verdict === 'unchecked' || now.verdict === 'disputed') return false;
      // A bad link or citation mark that was there already is no reason to keep a wrong number.
      return isGood(now.winner.support, now.winner.verdict) && exactFaults(now) <= exactFaults(earlier.get(sentence));
    });
  const isBroken = ({ sentence, verdict }: Finding) =>
    verdict === 'supported' && !holds(sentence, (_, now) => now === 'supported');

  return {
    /** A claim must stay one, and be surely supported; after a partial mend it must only not be refuted. */
    passes: (sentence: Sentence, isPartial = false) =>
      after.has(sentence) === earlier.has(sentence) &&
      holds(sentence, (support, now) =>
        isPartial ? now !== 'refuted' : now === 'supported' && support >= SURE.mended,
      ),
    breaksNothing: !before.findings.some(isBroken),
  };
}

export function sentenceAt<Own extends Sentence>(sentences: Own[], offset: number): Own | undefined {
  return sentences[countLeading(sentences, ({ range }) => range.start <= offset) - 1];
}

/** A place among the sentence's own words. Its first may have come from an edit of the sentence before. */
export function middleOf({ origin, range }: Sentence): number {
  const own = origin.filter((place) => place >= 0);
  return own[own.length >> 1] ?? range.start;
}

function exactFaults(finding: Finding | undefined): number {
  return finding && finding.verdict !== 'unchecked' ? (finding.exact?.length ?? 0) : 0;
}
