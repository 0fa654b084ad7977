import type { Labelled } from '../../../domain/labelled.ts';
import { hashOf } from '../../storage/hash.ts';

export const FOLDS = 4;

export type Grouped = Pick<Labelled, 'group' | 'request'>;

export function groupOf({ group, request }: Grouped): string {
  return group ?? hashOf(request.sources ?? request.text);
}

/** Splits by source document, never by row. Fold 0 is held out from all training and tuning. */
export function foldOf(answer: Grouped): number {
  return Number.parseInt(hashOf(groupOf(answer)).slice(0, 8), 16) % FOLDS;
}
