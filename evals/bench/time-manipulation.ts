import { withFolder } from '../run/scratch.ts';
import { renderTime, timed } from '../run/timing.ts';
import { chooseAnswers, WARM_UP } from './inputs.ts';
import { type Part, renderSection } from './part.ts';
import { requireDone, withLibrary } from './product.ts';

/** What finding manipulation adds to a check. */
export const timeManipulation: Part = async (flags) => {
  const answers = chooseAnswers(flags.data, flags.answers);
  const time = (manipulation: boolean) =>
    withFolder((home) =>
      withLibrary({ home, manipulation }, async (factmend) => {
        await factmend.check(WARM_UP);
        const [ms] = await timed(async () => {
          for (const answer of answers) requireDone(await factmend.check(answer));
        });
        return ms / answers.length;
      }),
    );
  const [without, screened] = [await time(false), await time(true)];
  return renderSection(`A check without and with manipulation, ${answers.length} answers`, [
    ['Without', 'With', 'Added'],
    [renderTime(without), renderTime(screened), `${(100 * (screened / without - 1)).toFixed(0)}%`],
  ]);
};
