import { meanOf, ratio, sumOf } from '../../lists/sums.ts';

/** What a detector made of one record. A faulty record is a positive. */
export interface Detection {
  faulty: boolean;
  flagged: boolean;
  /** Higher for a record that is more likely faulty. */
  risk: number;
}

type Decisions = readonly Omit<Detection, 'risk'>[];

export function precision(records: Decisions): number | null {
  const flagged = records.filter((record) => record.flagged);
  return meanOf(flagged, (record) => record.faulty);
}

export function recall(records: Decisions): number | null {
  const faulty = records.filter((record) => record.faulty);
  return meanOf(faulty, (record) => record.flagged);
}

export function f1(records: Decisions): number | null {
  const faulty = sumOf(records, (record) => record.faulty);
  const found = sumOf(records, (record) => record.faulty && record.flagged);
  return faulty ? (2 * found) / (faulty + sumOf(records, (record) => record.flagged)) : null;
}

export function accuracy(records: Decisions): number | null {
  return meanOf(records, (record) => record.faulty === record.flagged);
}

export function balancedAccuracy(records: Decisions): number | null {
  const [onFaulty, onClean] = [recall(records), accuracy(records.filter((record) => !record.faulty))];
  return onFaulty === null || onClean === null ? null : (onFaulty + onClean) / 2;
}

/** The chance that a faulty record has a higher risk than a clean one; a tie counts half. */
export function auc(records: readonly Omit<Detection, 'flagged'>[]): number | null {
  const risks = (faulty: boolean) =>
    Float64Array.from(records.flatMap((record) => (record.faulty === faulty ? [record.risk] : []))).sort();
  const [faulty, clean] = [risks(true), risks(false)];
  let [below, notAbove, wins] = [0, 0, 0];
  for (const risk of faulty) {
    while ((clean[below] ?? Infinity) < risk) below++;
    while ((clean[notAbove] ?? Infinity) <= risk) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return ratio(wins, faulty.length * clean.length);
}
