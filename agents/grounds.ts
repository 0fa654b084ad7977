import type { Edit } from '../domain/report.ts';
import { explain } from './explain.ts';
import type { Mend, OpenFault } from './menders.ts';
import { quote } from './quote.ts';

/** Why an edit is made. */
export type Grounds = Omit<Edit, 'span' | 'replacement'>;

/** The claim's reason, with the passages that the edit takes its words from, or else the claim's evidence. */
export function groundsOf(finding: OpenFault, claim: number, { kind, passages = [] }: Omit<Mend, 'edits'>): Grounds {
  const { reason, evidence } = explain(finding, (range) => ({ ...range, text: '' }));
  const taken = [...new Set(passages)].map((passage) => quote(passage, 'refutes'));
  return { claim, kind, reason, evidence: taken.length ? taken : evidence };
}
