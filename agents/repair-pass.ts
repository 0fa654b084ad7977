import type { Origin } from '../domain/evidence.ts';
import type { Verdict } from '../domain/report.ts';
import type { Oversight, Step } from '../domain/stream.ts';
import { noAnswer } from '../tools/mending/no-answer.ts';
import { applyEdits, editsBeside } from '../tools/text/edits.ts';
import { removeEmptiedHeadings } from '../tools/text/emptied-headings.ts';
import { allMoved, sliceOf } from '../tools/text/ranges.ts';
import { type Reading, readBlock } from '../tools/text/read-block.ts';
import { enter, startPlace } from '../tools/text/read-steps.ts';
import { unfence } from '../tools/text/unfence.ts';
import { createAnnotator } from './annotate.ts';
import type { Clock } from './deadline.ts';
import { type BlockEdit, mendBlock, type Reported } from './mend-block.ts';
import type { Learned } from './mend-repeats.ts';
import type { Menders } from './menders.ts';

export interface PassOptions extends Menders {
  /** A whole answer; empty for a stream. */
  text: string;
  language: string;
  reading: Reading;
  /** The request's own, in order. */
  sources: Origin[];
  /** Present for a stream. */
  live?: { oversight?: Oversight | undefined } | undefined;
}

/** One or more steps that are mended as one, with their claims. The claims' places count from its start. */
export interface Stretch extends Omit<Step, 'text'> {
  original: Reported[];
}

/** How much of the text on each side of a block is searched for what a removal would leave dangling. */
const REACH = 4000;

/** Keeps the edits of one pass over the answer. Each stretch is read in the light of the mended text before it. */
export function startPass(
  { text: whole, language, reading, sources, live, ...menders }: PassOptions,
  known: Learned[],
) {
  const edits: BlockEdit[] = [];
  const verdicts: Verdict[] = [];
  const learned = [...known];
  const progress = { rounds: 0, converged: true };
  const annotate = createAnnotator(whole, sources, menders);
  let place = startPlace(reading);
  let bodyStart: number | undefined;
  let hasText = false;
  let before = '';

  /** When all that came before was removed, the gap after it goes too, and an answer is never left empty. */
  function closeGap(block: string, own: BlockEdit[], isLast: boolean): BlockEdit[] {
    const cause = own[0] ?? edits.at(-1);
    if (!cause || hasText) return own;
    const result = applyEdits(block, own);
    if (isLast && !result.trim()) {
      return [{ ...cause, start: 0, end: block.trimEnd().length, replacement: noAnswer(language) }];
    }
    const gap = edits.length ? Math.min(/^\s*\n/.exec(block)?.[0].length ?? 0, own[0]?.start ?? block.length) : 0;
    return gap ? [{ ...cause, start: 0, end: gap, replacement: '' }, ...own] : own;
  }

  /** Works out a stretch's edits, which count from its start. Nothing changes until they are kept. */
  async function draft(text: string, stretch: Stretch, { assessor, within, withholds }: Clock) {
    const { start, end, isLast, original } = stretch;
    const { lead, reading } = enter(place, stretch);
    const written = sliceOf(text, stretch);
    const outcome = await within(() =>
      mendBlock(lead + written, {
        ...menders,
        assessor,
        original: allMoved(original, lead.length),
        reading,
        learned,
        around: { language, before, after: text.slice(end, end + REACH) },
        annotate,
        admits: (some, block) =>
          some.every((edit) => edit.start >= lead.length) && (live?.oversight?.admits(some, block) ?? true),
      }),
    );
    const withheld = outcome || !withholds ? [] : original.filter(({ verdict }) => verdict !== 'supported');
    const own = outcome
      ? closeGap(written, allMoved(outcome.edits, -lead.length), isLast)
      : leaveOut(written, withheld);
    const result = applyEdits(written, own);

    function keep(): BlockEdit[] {
      const read = lead + result;
      place = { read, before: reading, now: (outcome ?? readBlock(read, reading)).reading };
      before = (before + result).slice(-REACH);
      bodyStart ??= unfence(text).start;
      hasText ||= !outcome || (end > bodyStart && /\S/.test(result));
      progress.rounds = Math.max(progress.rounds, outcome?.rounds ?? 0);
      progress.converged &&= outcome?.converged ?? false;
      for (const { verdict } of outcome?.findings ?? original.filter((claim) => !withheld.includes(claim)))
        verdicts.push(verdict);
      learned.push(...(outcome?.learned ?? []));
      const placed = allMoved(own, start);
      edits.push(...placed);
      return placed;
    }
    return { edits: own, text: result, isLate: !outcome, keep };
  }

  /** A heading goes when all under it has gone, unless it is a claim. */
  function dropHeadings(text: string, stretches: Stretch[]): BlockEdit[] {
    const mended = applyEdits(text, edits);
    const removals = removeEmptiedHeadings(mended, edits);
    const claimed = stretches.flatMap(({ start, original }) => original.map((claim) => start + claim.start));
    const added = editsBeside(text, edits, removals);
    const [first] = added;
    if (!first || added.some(({ start, end }) => claimed.some((at) => start <= at && at < end))) return [];
    if (!applyEdits(mended, removals).trim()) first.replacement = noAnswer(language);
    edits.push(...added);
    edits.sort((a, b) => a.start - b.start);
    return added;
  }

  return { edits, verdicts, learned, progress, draft, dropHeadings };
}

/** There is no time left to mend what is round them. */
function leaveOut(written: string, claims: Reported[]): BlockEdit[] {
  return claims.map(({ start, end, claim }) => ({
    start: Math.max(0, written[start - 1] === ' ' && !/[-*+|>]/.test(written.charAt(start - 2)) ? start - 1 : start),
    end,
    replacement: '',
    claim,
    kind: 'removal',
    reason: 'It was withheld at the deadline.',
    evidence: [],
  }));
}
