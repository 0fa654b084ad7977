import type { Range, Replacement, Sentence } from '../domain/text.ts';
import { sparesQuotations } from '../tools/mending/quotations.ts';
import { countLeading } from '../tools/text/count-leading.ts';
import { applyEdits, composeEdits, traceBack } from '../tools/text/edits.ts';
import type { Reading } from '../tools/text/read-block.ts';
import type { RemovalOptions } from '../tools/text/removal-plan.ts';
import { removeSentences } from '../tools/text/remove-sentence.ts';
import type { Annotate } from './annotate.ts';
import type { Finding } from './assess.ts';
import { type Grounds, groundsOf } from './grounds.ts';
import { mayEdit, mendFault } from './mend-fault.ts';
import { type Learned, learnFrom, proposeRepeats } from './mend-repeats.ts';
import type { Mend, Menders, OpenFault } from './menders.ts';
import { checkBlock, type Draft, middleOf, tryOut } from './try-out.ts';

const MAX_ROUNDS = 3;

export type BlockEdit = Replacement & Grounds;

/** A claim as the report gives it, with its place in the block. */
export type Reported = Range & Pick<Finding, 'verdict'> & { claim: number };

/** Edits that stand or fall together, by how `sentence` fares in a fresh check. */
export interface Proposal {
  edits: BlockEdit[];
  sentence: Sentence | undefined;
  isPartial?: boolean | undefined;
  learned?: Learned[];
}

export interface MendedBlock extends Pick<Draft, 'findings' | 'reading'> {
  edits: BlockEdit[];
  /** The errors that were mended here, and may recur elsewhere. */
  learned: Learned[];
  rounds: number;
  converged: boolean;
}

interface BlockOptions extends Menders {
  original: Reported[];
  /** The state before the block. */
  reading: Reading;
  learned: Learned[];
  around: Omit<RemovalOptions, 'mayRestate'>;
  annotate: Annotate;
  /** Whether a proposal's edits of the block, as it then stands, may be made at all. */
  admits(edits: BlockEdit[], block: string): boolean;
}

/**
 * Mends a block in rounds. Each round proposes edits, applies them, and reads, gathers and judges afresh; an edit
 * that fails that check is taken back.
 */
export async function mendBlock(block: string, options: BlockOptions): Promise<MendedBlock> {
  const { original, reading, assessor } = options;
  let draft = await checkBlock(block, reading, assessor);
  let edits: BlockEdit[] = [];
  const learned: Learned[] = [];
  const seen = new Set([block]);
  /** What the ladder gave for a sentence that it could not edit in place. */
  const settled = new Map<string, 'remove' | undefined>();

  for (let rounds = 0; ; rounds++) {
    const toOriginal = traceBack(edits);
    const reportOf = (sentence: Sentence) => {
      const at = toOriginal(middleOf(sentence));
      const reported = original[countLeading(original, ({ end }) => end <= at)];
      return reported && reported.start <= at ? reported : undefined;
    };
    // Only what the report calls a fault is ever edited, with the other mentions of its error.
    const faults = draft.findings.filter((finding): finding is OpenFault => isMendable(finding));
    const claims = new Map(
      faults.flatMap((fault) => {
        const reported = reportOf(fault.sentence);
        return reported && isMendable(reported) ? [[fault, reported.claim]] : [];
      }),
    );
    const proposals = await propose(claims);
    const proposed = editsIn(proposals);
    const text = applyEdits(draft.text, proposed);
    if (rounds === MAX_ROUNDS || seen.has(text)) {
      const marks = await keepPassing(options.annotate(draft, (sentence) => reportOf(sentence)?.claim));
      edits = composeEdits(block, edits, editsIn(marks));
      return { ...draft, edits, learned, rounds, converged: !proposals.length && claims.size === faults.length };
    }
    edits = composeEdits(block, edits, proposed);
    learned.push(...proposals.flatMap((proposal) => proposal.learned ?? []));
    seen.add(text);
    draft = await checkBlock(text, reading, assessor);
  }

  /** Corrections come first: once a name is right, the sentences about it may turn out to be supported. */
  async function propose(claims: Map<OpenFault, number>): Promise<Proposal[]> {
    const repeats = await keepPassing(proposeRepeats(draft, [...options.learned, ...learned]));
    const repeated = new Set(repeats.map(({ sentence }) => sentence));
    const mends: Proposal[] = [];
    const doomed = new Map<Sentence, Grounds>();
    for (const [fault, claim] of claims) {
      if (!mayEdit(fault) || repeated.has(fault.sentence)) continue;
      const key = JSON.stringify([fault.query, draft.text.slice(fault.sentence.range.start, fault.sentence.range.end)]);
      const mend = settled.has(key) ? settled.get(key) : await mendFault(draft.text, fault, reading, options);
      if (typeof mend === 'object') mends.push(proposalOf(fault, claim, mend, assessor.closedWorld));
      else settled.set(key, mend);
      if (mend === 'remove' && sparesQuotations(fault.sentence, [{ ...fault.sentence.range, replacement: '' }], []))
        doomed.set(fault.sentence, groundsOf(fault, claim, { kind: 'removal' }));
    }

    const kept = await keepPassing([...repeats, ...mends]);
    return kept.length || !doomed.size ? kept : remove(doomed);
  }

  /** What follows a removal may have to be reworded; if it then fails, only what can go without that goes. */
  async function remove(doomed: Map<Sentence, Grounds>): Promise<Proposal[]> {
    for (const mayRestate of [true, false]) {
      const removals = removeSentences(draft.text, [...doomed.keys()], draft.sentences, {
        ...options.around,
        mayRestate,
      });
      const edits = removals.map(({ sentence, ...edit }) => ({ ...edit, ...(doomed.get(sentence) as Grounds) }));
      if (
        edits.length &&
        options.admits(edits, draft.text) &&
        (await tryOut(draft, edits, reading, assessor)).breaksNothing
      )
        return [{ edits, sentence: undefined }];
    }
    return [];
  }

  async function keepPassing(proposals: Proposal[]): Promise<Proposal[]> {
    for (let kept = proposals.filter(({ edits }) => options.admits(edits, draft.text)); kept.length; ) {
      const { passes, breaksNothing } = await tryOut(draft, editsIn(kept), reading, assessor);
      const passing = kept.filter(({ sentence, isPartial }) => !sentence || passes(sentence, isPartial));
      if (passing.length === kept.length && breaksNothing) return kept;
      // It is not known which one broke another claim: rewrites are dropped first, then the later half.
      const own = kept.filter(({ edits }) => edits[0]?.kind !== 'rewrite');
      kept = [passing, own].find(({ length }) => length < kept.length) ?? kept.slice(0, kept.length >> 1);
    }
    return [];
  }
}

export function isMendable(finding: Pick<Finding, 'verdict'> | undefined): boolean {
  return finding?.verdict === 'refuted' || finding?.verdict === 'unsupported';
}

function editsIn(proposals: Proposal[]): BlockEdit[] {
  return proposals.flatMap(({ edits }) => edits).sort((a, b) => a.start - b.start);
}

function proposalOf(fault: OpenFault, claim: number, mend: Mend, closedWorld: boolean): Proposal {
  const grounds = groundsOf(fault, claim, mend);
  return {
    edits: mend.edits.map(({ start, end, replacement }) => ({ start, end, replacement, ...grounds })),
    sentence: fault.sentence,
    isPartial: mend.isPartial,
    learned: mend.lessons?.map((lesson) => learnFrom(lesson, fault, grounds, closedWorld)) ?? [],
  };
}
