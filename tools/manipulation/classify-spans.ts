import { techniquesFor } from '../../domain/techniques.ts';
import { softmax } from '../learning/softmax.ts';
import { describeSpan, type Located } from './describe-span.ts';
import { activate, type ManipulationHead, type Project, unitsFor } from './head.ts';

export async function runClassifier(head: ManipulationHead, inputs: Float32Array, project: Project) {
  const { hidden, language, weights } = head;
  const sums = await project(inputs, weights.span, hidden);
  const active = activate(sums, hidden);
  return { sums, active, logits: await project(active, weights.technique, unitsFor(techniquesFor(language).length)) };
}

/** The probability of each of the language's techniques. */
export async function classifySpan(head: ManipulationHead, span: Located, project: Project): Promise<number[]> {
  const { logits } = await runClassifier(head, describeSpan(span, head.weights), project);
  return softmax(logits.subarray(0, techniquesFor(head.language).length));
}
