import { techniquesFor } from '../../../domain/techniques.ts';
import { softmax } from '../../learning/softmax.ts';
import { runClassifier } from '../classify-spans.ts';
import { describeSpan, type Located, SPAN_SIGNALS } from '../describe-span.ts';
import { type ManipulationHead, unitsFor } from '../head.ts';
import { backThroughActivation, descend, dropChannels, type Schedule } from './descend.ts';

/** Fits the techniques and their groups together: a rare technique still teaches its group. */
export async function trainClassifier(
  head: ManipulationHead,
  spans: (Located & { technique: number })[],
  schedule: Schedule,
  random: () => number,
): Promise<void> {
  const { hidden, weights } = head;
  const groups = techniquesFor(head.language).map(({ group }) => group);
  const units = unitsFor(groups.length);
  const examples = spans.map((span) => ({ row: describeSpan(span, weights), technique: span.technique }));
  const width = 2 * weights.scale.length + SPAN_SIGNALS + 1;

  await descend(
    head,
    schedule,
    random,
    () => examples,
    async (batch, step) => {
      const inputs = new Float32Array(batch.length * width);
      for (const [at, { row }] of batch.entries()) {
        inputs.set(row, at * width);
        inputs.set(dropChannels(row.subarray(0, 2 * weights.scale.length), schedule.dropout, random), at * width);
      }
      const { sums, active, logits } = await runClassifier(head, inputs, step.project);
      for (const [at, { technique }] of batch.entries()) {
        const row = logits.subarray(at * units, (at + 1) * units);
        const shares = softmax(row.subarray(0, groups.length));
        const kin = shares.map((share, other) => (groups[other] === groups[technique] ? share + 1e-12 : 0));
        const total = kin.reduce((sum, share) => sum + share);
        row
          .fill(0)
          .set(shares.map((share, other) => 2 * share - Number(other === technique) - (kin[other] as number) / total));
      }
      await step.learn('technique', active, logits, units);
      backThroughActivation(await step.back('technique', logits, units), sums, hidden);
      await step.learn('span', inputs, sums, hidden);
    },
  );
}
