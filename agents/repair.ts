import type { Origin } from '../domain/evidence.ts';
import type { Edit, Repair, Span, Verdict } from '../domain/report.ts';
import type { Range } from '../domain/text.ts';
import { applyLessons } from '../tools/mending/lessons.ts';
import { noAnswer } from '../tools/mending/no-answer.ts';
import { applyEdits, editsBeside } from '../tools/text/edits.ts';
import { removeEmptiedHeadings } from '../tools/text/emptied-headings.ts';
import { leansBack } from '../tools/text/lean-back.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Reading } from '../tools/text/read-block.ts';
import { continuesSeries } from '../tools/text/renumber-series.ts';
import { unfence } from '../tools/text/unfence.ts';
import { createAnnotator } from './annotate.ts';
import type { Finding } from './assess.ts';
import { type BlockEdit, isMendable, mendBlock, type Reported } from './mend-block.ts';
import type { Learned } from './mend-repeats.ts';
import type { Menders } from './menders.ts';
import { summarise } from './summarise.ts';

interface RepairOptions extends Menders {
  text: string;
  language: string;
  reading: Reading;
  /** The request's own, in order. */
  sources: Origin[];
  spanOf(range: Range): Span;
}

/** One or more blocks that are mended as one, with their claims. */
interface Stretch extends Range {
  original: Reported[];
}

/** How much of the text on each side of a block is searched for what a removal would leave dangling. */
const REACH = 4000;

/** Mends an answer as its blocks come in. */
export function startRepair(options: RepairOptions) {
  const { text, spanOf, assessor } = options;
  const stretches: Stretch[] = [];
  let pass = startPass(options, []);
  let waiting: Reported[] = [];
  let claims = 0;
  const toEdit = ({ start, end, ...rest }: BlockEdit): Edit => ({ span: spanOf({ start, end }), ...rest });

  /** An error may have been mentioned before the sentence in which it was found, as in a heading. */
  async function goBack(): Promise<BlockEdit[]> {
    const earlier = pass;
    if (stretches.length < 2 || !applyLessons(earlier.text(), earlier.learned).length) return [];
    pass = startPass(options, earlier.learned);
    for (const stretch of stretches) await pass.mend(stretch);
    const given = new Set(earlier.edits.map(({ start, end, replacement }) => `${start} ${end} ${replacement}`));
    const added = pass.edits.filter(({ start, end, replacement }) => !given.delete(`${start} ${end} ${replacement}`));
    // Edits that were given out are final.
    if (given.size) pass = earlier;
    return given.size ? [] : added;
  }

  return {
    /**
     * Mends the next block and gives its edits. A block that ends in a fault which the next one points back to waits,
     * giving undefined, and the two are mended as one: whether the fault can go depends on whether what follows stays.
     */
    async mend({ start, end }: Range, findings: Finding[]): Promise<Edit[] | undefined> {
      const settled = stretches.at(-1)?.end ?? 0;
      const shift = start - settled;
      for (const { verdict, sentence } of findings)
        waiting.push({
          verdict,
          claim: claims++,
          start: sentence.range.start + shift,
          end: sentence.range.end + shift,
        });
      if (isMendable(findings.at(-1)) && leansBack(text, end)) return undefined;
      if (waiting.some(isMendable) && continuesSeries(text, end)) return undefined;

      const stretch = { start: settled, end, original: waiting };
      stretches.push(stretch);
      waiting = [];
      const edits = await pass.mend(stretch);
      const late = end === text.length ? [...(await goBack()), ...pass.dropHeadings(stretches)] : [];
      return [...edits, ...late].map(toEdit);
    },

    result(): Repair {
      const { verdict, faults } = summarise(pass.verdicts, assessor.closedWorld);
      return { text: pass.text(), verdict, faults, edits: pass.edits.map(toEdit), ...pass.progress };
    },
  };
}

/** Keeps the mended text of one pass over the answer. Each stretch is read in the light of the mended text before it. */
function startPass({ text, language, reading, sources, ...menders }: RepairOptions, known: Learned[]) {
  const body = unfence(text);
  const edits: BlockEdit[] = [];
  const verdicts: Verdict[] = [];
  const learned = [...known];
  const progress = { rounds: 0, converged: true };
  const annotate = createAnnotator(text, sources, menders);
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

  async function mend({ start, end, original }: Stretch): Promise<BlockEdit[]> {
    const block = sliceOf(text, { start, end });
    const around = { language, before, after: text.slice(end, end + REACH) };
    const outcome = await mendBlock(block, { ...menders, original, reading, learned, around, annotate });
    const own = closeGap(block, outcome.edits, end === body.end);
    const placed = own.map((edit) => ({ ...edit, start: start + edit.start, end: start + edit.end }));

    reading = outcome.reading;
    const result = applyEdits(block, own);
    before = (before + result).slice(-REACH);
    hasText ||= end > body.start && /\S/.test(result);
    progress.rounds = Math.max(progress.rounds, outcome.rounds);
    progress.converged &&= outcome.converged;
    for (const { verdict } of outcome.findings) verdicts.push(verdict);
    learned.push(...outcome.learned);
    edits.push(...placed);
    return placed;
  }

  /** A heading goes when all under it has gone, unless it is a claim. */
  function dropHeadings(stretches: Stretch[]): BlockEdit[] {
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

  return { edits, verdicts, learned, progress, mend, dropHeadings, text: () => applyEdits(text, edits) };
}
