import type { Range, Replacement, Sentence } from '../domain/text.ts';
import { countLeading } from '../tools/text/count-leading.ts';
import { applyEdits, composeEdits, traceBack } from '../tools/text/edits.ts';
import { type Reading, readBlock } from '../tools/text/read-block.ts';
import { removeSentences } from '../tools/text/remove-sentence.ts';
import type { Assessor, Finding, Judged } from './assess.ts';
import { correctSentence, isInvented } from './mend.ts';

const MAX_ROUNDS = 3;

/** `claim` counts the block's original claims. */
export type BlockEdit = Replacement & { claim: number };

/** A claim as the report gives it, with its place in the block. */
export type Reported = Range & Pick<Finding, 'verdict'>;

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

/** Edits of `block` for a fault that no small edit from the evidence mends. They are checked like any other. */
export type Rewrite = (block: string, fault: Finding & Judged) => Promise<Replacement[] | undefined>;

export interface Menders {
  assessor: Assessor;
  rewrite?: Rewrite | undefined;
}

type Proposal = Replacement & { sentence: Sentence };

/**
 * Mends a block in rounds. Each round proposes edits, applies them, and reads, gathers and judges afresh; an edit
 * that fails that check is taken back.
 */
export async function mendBlock(
  block: string,
  original: Reported[],
  reading: Reading,
  { assessor, rewrite }: Menders,
): Promise<MendedBlock> {
  let draft = await check(block);
  let edits: BlockEdit[] = [];
  const seen = new Set([block]);

  for (let rounds = 0; ; rounds++) {
    const toOriginal = traceBack(edits);
    const claimOf = ({ origin }: Sentence) => {
      const at = toOriginal(firstPlace(origin));
      const index = countLeading(original, ({ end }) => end <= at);
      return (original[index]?.start ?? Infinity) <= at ? index : -1;
    };
    // Only what the report calls a fault is ever edited.
    const faults = draft.findings.filter(isMendable);
    const reported = faults.filter(({ sentence }) => isMendable(original[claimOf(sentence)]));
    const proposals = await propose(draft, reported);
    const text = applyEdits(draft.text, proposals);
    if (rounds === MAX_ROUNDS || seen.has(text)) {
      return { ...draft, edits, rounds, converged: !proposals.length && reported.length === faults.length };
    }
    const claimed = proposals.map(({ sentence, ...edit }) => ({ ...edit, claim: claimOf(sentence) }));
    edits = composeEdits(block, edits, claimed);
    seen.add(text);
    draft = await check(text);
  }

  async function check(text: string): Promise<Draft> {
    const read = readBlock(text, reading);
    const findings: Finding[] = [];
    for await (const finding of assessor.assess(read.sentences)) findings.push(finding);
    return { text, findings, ...read };
  }

  /** Corrections come first: once a name is right, the sentences about it may turn out to be supported. */
  async function propose(before: Draft, faults: Finding[]): Promise<Proposal[]> {
    const corrections: Proposal[] = [];
    const doomed: Sentence[] = [];
    for (const fault of faults) {
      if (fault.verdict === 'unchecked') continue;
      const { sentence } = fault;
      const correction =
        (await correctSentence(before.text, sentence, fault, assessor)) ?? (await rewrite?.(before.text, fault));
      corrections.push(...(correction ?? []).map((edit) => ({ ...edit, sentence })));
      if (assessor.closedWorld && (await isInvented(sentence, fault, assessor))) doomed.push(sentence);
    }

    for (let kept = corrections; kept.length; ) {
      const { passes, breaksNothing } = await tryOut(before, kept);
      const passing = kept.filter(({ sentence }) => passes(sentence));
      if (passing.length === kept.length && breaksNothing) return kept;
      kept = passing.length < kept.length ? passing : [];
    }
    const removals = doomed.length ? removeSentences(before.text, doomed, before.sentences) : [];
    return removals.length && (await tryOut(before, removals)).breaksNothing ? removals : [];
  }

  /** Checks the block with the proposals applied, and matches its sentences with those before. */
  async function tryOut(before: Draft, proposals: Proposal[]) {
    const { findings } = await check(applyEdits(before.text, proposals));
    const toBefore = traceBack(proposals);
    const after = new Map(
      findings.map((finding) => {
        const at = toBefore(firstPlace(finding.sentence.origin));
        return [before.sentences[countLeading(before.sentences, ({ range }) => range.start <= at) - 1], finding];
      }),
    );
    const earlier = new Map(before.findings.map((finding) => [finding.sentence, finding]));
    const passes = (sentence: Sentence) => {
      const now = after.get(sentence);
      if (!now || now.verdict === 'unchecked' || now.verdict === 'disputed') return false;
      // A bad link or citation mark that was there already is no reason to keep a wrong number.
      return now.winner.verdict === 'supported' && exactFaults(now) <= exactFaults(earlier.get(sentence));
    };
    const isBroken = ({ sentence, verdict }: Finding) =>
      verdict === 'supported' && after.has(sentence) && !passes(sentence);
    return { passes, breaksNothing: !before.findings.some(isBroken) };
  }
}

export function isMendable(finding: Pick<Finding, 'verdict'> | undefined): boolean {
  return finding?.verdict === 'refuted' || finding?.verdict === 'unsupported';
}

function exactFaults(finding: Finding | undefined): number {
  return finding && finding.verdict !== 'unchecked' ? (finding.exact?.length ?? 0) : 0;
}

function firstPlace(origin: number[]): number {
  return origin.find((place) => place >= 0) ?? 0;
}
