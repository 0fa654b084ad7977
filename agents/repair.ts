import type { Edit, Repair, Span, Verdict } from '../domain/report.ts';
import type { Range } from '../domain/text.ts';
import { noAnswer } from '../tools/mending/no-answer.ts';
import { applyEdits } from '../tools/text/edits.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Reading } from '../tools/text/read-block.ts';
import type { Assessor, Finding } from './assess.ts';
import { type BlockEdit, mendBlock } from './mend-block.ts';
import { summarise } from './summarise.ts';

interface RepairOptions {
  text: string;
  language: string;
  reading: Reading;
  assessor: Assessor;
  spanOf(range: Range): Span;
}

/** Keeps the mended text as its blocks come in. Each block is read in the light of the mended text before it. */
export function startRepair({ text, language, reading, assessor, spanOf }: RepairOptions) {
  const edits: Edit[] = [];
  const verdicts: Verdict[] = [];
  let mended = '';
  let rounds = 0;
  let converged = true;

  /** When all that came before was removed, the gap after it goes too, and an answer is never left empty. */
  function closeGap(block: string, own: BlockEdit[], isLast: boolean): BlockEdit[] {
    const claim = own[0]?.claim ?? edits.at(-1)?.claim;
    if (claim === undefined || /\S/.test(mended)) return own;
    const result = applyEdits(block, own);
    if (isLast && !result.trim()) {
      return [{ start: 0, end: block.trimEnd().length, replacement: noAnswer(language), claim }];
    }
    const gap = edits.length ? Math.min(/^\s*\n/.exec(block)?.[0].length ?? 0, own[0]?.start ?? block.length) : 0;
    return gap ? [{ start: 0, end: gap, replacement: '', claim }, ...own] : own;
  }

  return {
    /** Mends the next block, whose claims start at `firstClaim` in the report, and gives its edits. */
    async mend(range: Range, findings: Finding[], firstClaim: number): Promise<Edit[]> {
      const block = sliceOf(text, range);
      const outcome = await mendBlock(block, findings, reading, assessor);
      const numbered = outcome.edits.map((edit) => ({ ...edit, claim: firstClaim + edit.claim }));
      const own = closeGap(block, numbered, range.end === text.length);
      const placed = own.map(({ start, end, replacement, claim }) => {
        return { span: spanOf({ start: range.start + start, end: range.start + end }), replacement, claim };
      });

      reading = outcome.reading;
      mended += applyEdits(block, own);
      rounds = Math.max(rounds, outcome.rounds);
      converged &&= outcome.converged;
      verdicts.push(...outcome.findings.map(({ verdict }) => verdict));
      edits.push(...placed);
      return placed;
    },

    result(): Repair {
      const { verdict, faults } = summarise(verdicts, assessor.closedWorld);
      return { text: edits.length ? mended : text, verdict, faults, edits, rounds, converged };
    },
  };
}
