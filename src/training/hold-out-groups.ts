import { FactmendError } from '../../domain/errors.ts';
import { hashOf } from '../../tools/storage/hash.ts';

const FEWEST_OF_A_LABEL = 5;

/** Salted, so that it is independent of any other split by hash. */
const keyOf = (group: string) => hashOf(['held out', group]);

/** Holds out `share` of the groups, whatever the order of the examples. Each of `labels` must be left to learn from. */
export function holdOutGroups<Example extends { group: string; label: string }>(
  examples: Example[],
  share: number,
  labels: Example['label'][],
) {
  const groups = [...new Set(examples.map(({ group }) => keyOf(group)))].sort();
  const held = new Set(groups.slice(0, Math.ceil(share * groups.length)));
  const training = examples.filter(({ group }) => !held.has(keyOf(group)));
  for (const label of labels) {
    const count = training.filter((example) => example.label === label).length;
    if (count >= FEWEST_OF_A_LABEL) continue;
    throw new FactmendError(
      'invalid-input',
      `Training needs ${FEWEST_OF_A_LABEL} "${label}" examples beside those held out, and has ${count}. Add examples, in several groups.`,
    );
  }
  return { training, heldOut: examples.filter(({ group }) => held.has(keyOf(group))) };
}
