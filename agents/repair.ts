import type { Edit, Repair, Span } from '../domain/report.ts';
import type { Step } from '../domain/stream.ts';
import type { Range } from '../domain/text.ts';
import { applyLessons } from '../tools/mending/lessons.ts';
import { applyEdits } from '../tools/text/edits.ts';
import { leansBack } from '../tools/text/lean-back.ts';
import { continuesSeries } from '../tools/text/renumber-series.ts';
import type { Finding } from './assess.ts';
import { type Clock, startClock } from './deadline.ts';
import { type BlockEdit, isMendable, type Reported } from './mend-block.ts';
import { type PassOptions, type Stretch, startPass } from './repair-pass.ts';
import { summarise } from './summarise.ts';

/** A stream's removal waits for what follows only while less than this much is held back. */
const MOST_HELD = 2000;

/** Mends an answer as its steps come in. */
export function startRepair(options: PassOptions & { spanOf(range: Range): Span }) {
  const { spanOf, assessor, live } = options;
  const stretches: Stretch[] = [];
  let { text } = options;
  let pass = startPass(options, []);
  let waiting: Stretch | undefined;
  let claims = 0;
  const toEdit = ({ start, end, ...rest }: BlockEdit): Edit => ({ span: spanOf({ start, end }), ...rest });

  /** An error may have been mentioned before the sentence in which it was found, as in a heading. */
  async function goBack(clock: Clock): Promise<BlockEdit[]> {
    const earlier = pass;
    if (stretches.length < 2 || !applyLessons(applyEdits(text, earlier.edits), earlier.learned).length) return [];
    pass = startPass(options, earlier.learned);
    for (const stretch of stretches) (await pass.draft(text, stretch, clock)).keep();
    const given = new Set(earlier.edits.map(({ start, end, replacement }) => `${start} ${end} ${replacement}`));
    const added = pass.edits.filter(({ start, end, replacement }) => !given.delete(`${start} ${end} ${replacement}`));
    // Edits that were given out are final.
    if (given.size) pass = earlier;
    return given.size ? [] : added;
  }

  /** What a stream has yet to bring may point back to a sentence that goes, or be numbered after it. */
  function needsSequel(step: Step, { start, original }: Stretch, edits: BlockEdit[]): boolean {
    const last = original.at(-1);
    if (!last || step.isLast || step.end - start > MOST_HELD) return false;
    const goes = (claim: Reported) =>
      edits.some((edit) => edit.kind === 'removal' && edit.start <= claim.start && claim.end <= edit.end);
    const isFollowed = /\p{L}/u.test(text.slice(start + last.end, step.end));
    const isCounted = step.isNumbered || continuesSeries(text, step.start);
    return (goes(last) && !isFollowed) || (isCounted && original.some(goes));
  }

  return {
    /**
     * Mends the next step, whose findings lie `shift` into the answer, and gives its edits and its mended text. A step
     * that ends in a fault which the next may point back to waits, giving undefined, and the two are mended as one:
     * whether the fault can go depends on whether what follows stays.
     */
    async mend(step: Step, findings: Finding[], shift = step.start, clock = startClock(assessor, step)) {
      const { start, head } = waiting ?? step;
      const { end, isLast } = step;
      const original = waiting?.original ?? [];
      const by = shift - start;
      for (const { verdict, sentence } of findings)
        original.push({ verdict, claim: claims++, start: sentence.range.start + by, end: sentence.range.end + by });
      const stretch = { start, end, head, isLast, original };
      text = step.text;
      waiting = stretch;
      if (isMendable(findings.at(-1)) && leansBack(text, end)) return undefined;
      if (original.some(isMendable) && continuesSeries(text, end)) return undefined;
      const draft = await pass.draft(text, stretch, clock);
      if (live && !draft.isLate && needsSequel(step, stretch, draft.edits)) return undefined;

      waiting = undefined;
      stretches.push(stretch);
      const edits = draft.keep();
      if (!live && end === text.length) edits.push(...(await goBack(clock)), ...pass.dropHeadings(text, stretches));
      return { edits: edits.map(toEdit), text: draft.text };
    },

    result(): Repair {
      const { verdict, faults } = summarise(pass.verdicts, assessor.closedWorld);
      return { text: applyEdits(text, pass.edits), verdict, faults, edits: pass.edits.map(toEdit), ...pass.progress };
    },
  };
}
