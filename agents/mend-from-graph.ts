import type { FactConflict } from '../domain/graph.ts';
import { placeEdit } from '../tools/mending/place-edit.ts';
import { sparesQuotations } from '../tools/mending/quotations.ts';
import type { Mend, OpenFault } from './menders.ts';

/** That the sentence does say the triple. An edit needs more certainty than a flag. */
const SURELY_SAID = 0.75;

/** Puts in the graph's own values. The rest of the sentence may be more than the graph knows of. */
export function mendFromGraph(block: string, { sentence }: OpenFault, conflicts: FactConflict[]): Mend | undefined {
  const mends = conflicts.flatMap(({ correction, confidence, passage }) => {
    const edits = correction && confidence >= SURELY_SAID ? placeEdit(block, sentence, correction) : undefined;
    return edits && sparesQuotations(sentence, edits, [passage]) ? { edits, passage } : [];
  });
  if (!mends.length) return undefined;
  const passages = mends.map(({ passage }) => passage);
  return { kind: 'correction', edits: mends.flatMap(({ edits }) => edits), passages, isPartial: true };
}
