import type { Edit, Repair, Span, Verdict } from '../domain/report.ts';
import type { Range } from '../domain/text.ts';
import { noAnswer } from '../tools/mending/no-answer.ts';
import { applyEdits } from '../tools/text/edits.ts';
import { leansBack } from '../tools/text/lean-back.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { Reading } from '../tools/text/read-block.ts';
import { unfence } from '../tools/text/unfence.ts';
import type { Finding } from './assess.ts';
import { type BlockEdit, isMendable, type Menders, mendBlock, type Reported } from './mend-block.ts';
import { summarise } from './summarise.ts';

interface RepairOptions extends Menders {
  text: string;
  language: string;
  reading: Reading;
  spanOf(range: Range): Span;
}

/** Keeps the mended text as its blocks come in. Each block is read in the light of the mended text before it. */
export function startRepair({ text, language, reading, spanOf, ...menders }: RepairOptions) {
  const edits: Edit[] = [];
  const verdicts: Verdict[] = [];
  const body = unfence(text);
  /** The claims from `settled` on; `firstClaim` counts those before. */
  const waiting: Reported[] = [];
  let settled = 0;
  let firstClaim = 0;
  let mended = '';
  let hasText = false;
  let rounds = 0;
  let converged = true;

  /** When all that came before was removed, the gap after it goes too, and an answer is never left empty. */
  function closeGap(block: string, own: BlockEdit[], isLast: boolean): BlockEdit[] {
    const claim = own[0]?.claim ?? edits.at(-1)?.claim;
    if (claim === undefined || hasText) return own;
    const result = applyEdits(block, own);
    if (isLast && !result.trim()) {
      return [{ start: 0, end: block.trimEnd().length, replacement: noAnswer(language), claim }];
    }
    const gap = edits.length ? Math.min(/^\s*\n/.exec(block)?.[0].length ?? 0, own[0]?.start ?? block.length) : 0;
    return gap ? [{ start: 0, end: gap, replacement: '', claim }, ...own] : own;
  }

  return {
    /**
     * Mends the next block and gives its edits. A block that ends in a fault which the next one points back to waits,
     * giving undefined, and the two are mended as one: whether the fault can go depends on whether what follows stays.
     */
    async mend({ start, end }: Range, findings: Finding[]): Promise<Edit[] | undefined> {
      const shift = start - settled;
      for (const { verdict, sentence } of findings)
        waiting.push({ verdict, start: sentence.range.start + shift, end: sentence.range.end + shift });
      if (isMendable(findings.at(-1)) && leansBack(text, end)) return undefined;

      const range = { start: settled, end };
      const block = sliceOf(text, range);
      const outcome = await mendBlock(block, waiting, reading, menders);
      const numbered = outcome.edits.map((edit) => ({ ...edit, claim: firstClaim + edit.claim }));
      const own = closeGap(block, numbered, end === body.end);
      const placed = own.map(({ start, end, replacement, claim }) => {
        return { span: spanOf({ start: range.start + start, end: range.start + end }), replacement, claim };
      });

      reading = outcome.reading;
      const result = applyEdits(block, own);
      mended += result;
      hasText ||= end > body.start && /\S/.test(result);
      settled = end;
      firstClaim += waiting.splice(0).length;
      rounds = Math.max(rounds, outcome.rounds);
      converged &&= outcome.converged;
      verdicts.push(...outcome.findings.map(({ verdict }) => verdict));
      edits.push(...placed);
      return placed;
    },

    result(): Repair {
      const { verdict, faults } = summarise(verdicts, menders.assessor.closedWorld);
      return { text: edits.length ? mended : text, verdict, faults, edits, rounds, converged };
    },
  };
}
