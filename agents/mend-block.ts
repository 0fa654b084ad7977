import type { Replacement, Sentence } from '../domain/text.ts';
import { applyEdits, composeEdits, offsetBefore } from '../tools/text/edits.ts';
import { type Reading, readBlock } from '../tools/text/read-block.ts';
import { removeSentences } from '../tools/text/remove-sentence.ts';
import type { Assessor, Finding } from './assess.ts';
import { correctSentence, isInvented } from './mend.ts';

const MAX_ROUNDS = 3;

/** `claim` counts the block's original claims. */
export type BlockEdit = Replacement & { claim: number };

export interface MendedBlock {
  edits: BlockEdit[];
  /** Of the mended block. */
  findings: Finding[];
  reading: Reading;
  rounds: number;
  converged: boolean;
}

interface Draft {
  text: string;
  sentences: Sentence[];
  findings: Finding[];
  reading: Reading;
}

type Proposal = Replacement & { sentence: Sentence };

/**
 * Mends a block in rounds. Each round proposes edits, applies them, and reads, gathers and judges afresh; an edit
 * that fails that check is taken back. `original` holds the block's claims as the report gives them.
 */
export async function mendBlock(
  block: string,
  original: Finding[],
  reading: Reading,
  assessor: Assessor,
): Promise<MendedBlock> {
  let draft = await check(block);
  let edits: BlockEdit[] = [];
  let rounds = 0;
  const seen = new Set([block]);
  const claimOf = ({ origin }: Sentence) => {
    const at = offsetBefore(edits, firstPlace(origin));
    return original.findLastIndex(({ sentence }) => sentence.range.start <= at && at < sentence.range.end);
  };
  const finish = (converged: boolean) => ({ ...draft, edits, rounds, converged });

  for (;;) {
    const wanted = await confirm(draft, await propose(draft));
    if (!wanted.length) return finish(true);
    // Only what the report calls a fault is ever edited.
    const isReported = ({ sentence }: Proposal) =>
      /refuted|unsupported/.test(original[claimOf(sentence)]?.verdict ?? '');
    const allowed = wanted.every(isReported) ? wanted : [];
    const text = applyEdits(draft.text, allowed);
    if (rounds === MAX_ROUNDS || seen.has(text)) return finish(false);
    const claimed = allowed.map(({ sentence, ...edit }) => ({ ...edit, claim: claimOf(sentence) }));
    edits = composeEdits(block, edits, claimed);
    seen.add(text);
    draft = await check(text);
    rounds++;
  }

  async function check(text: string): Promise<Draft> {
    const read = readBlock(text, reading);
    const findings: Finding[] = [];
    for await (const finding of assessor.assess(read.sentences)) findings.push(finding);
    return { text, findings, ...read };
  }

  /** Corrections come first: once a name is right, the sentences about it may turn out to be supported. */
  async function propose({ text, findings, sentences }: Draft): Promise<Proposal[][]> {
    const corrections: Proposal[] = [];
    const doomed: Sentence[] = [];
    for (const { sentence, ...outcome } of findings) {
      if (outcome.verdict === 'unchecked') continue;
      const correction = await correctSentence(text, sentence, outcome, assessor);
      corrections.push(...(correction ?? []).map((edit) => ({ ...edit, sentence })));
      if (assessor.closedWorld && isInvented(sentence, outcome)) doomed.push(sentence);
    }
    return [corrections, doomed.length ? removeSentences(text, doomed, sentences) : []];
  }

  /** The first group of proposals of which some pass a fresh check, less those that do not. */
  async function confirm(before: Draft, [corrections = [], removals = []]: Proposal[][]): Promise<Proposal[]> {
    for (let kept = corrections; kept.length; ) {
      const after = await verdictsAfter(before, kept);
      const passing = kept.filter(({ sentence }) => after.get(sentence) === 'supported');
      if (passing.length === kept.length) {
        if (breaksNothing(before, after)) return kept;
        break;
      }
      kept = passing;
    }
    return removals.length && breaksNothing(before, await verdictsAfter(before, removals)) ? removals : [];
  }

  /** The verdict that each sentence of `before` gets once the proposals are applied. */
  async function verdictsAfter(before: Draft, proposals: Proposal[]) {
    const { findings } = await check(applyEdits(before.text, proposals));
    return new Map(
      findings.map(({ sentence, verdict }) => {
        const at = offsetBefore(proposals, firstPlace(sentence.origin));
        return [before.sentences.findLast(({ range }) => range.start <= at), verdict];
      }),
    );
  }
}

function breaksNothing(before: Draft, after: Map<Sentence | undefined, Finding['verdict']>): boolean {
  return before.findings.every(
    ({ sentence, verdict }) => verdict !== 'supported' || (after.get(sentence) ?? 'supported') === 'supported',
  );
}

function firstPlace(origin: number[]): number {
  return origin.find((place) => place >= 0) ?? 0;
}
