import type { Labelled } from '../../../domain/labelled.ts';
import type { Claim, Report } from '../../../domain/report.ts';
import type { Range } from '../../../domain/text.ts';
import { sumOf } from '../../lists/sums.ts';
import { overlaps } from '../../text/ranges.ts';
import type { Forecast } from './calibration.ts';
import type { Detection } from './detection.ts';
import { compareSpans, type SpanOverlap } from './spans.ts';
import { wordDistance } from './word-distance.ts';

/** A report set against its answer's label. It holds no text. */
export interface Mark extends Detection {
  label: Labelled['label'];
  verdict: Report['verdict'];
  /** Null when the label does not say where the faults are. */
  characters: SpanOverlap | null;
  /** The `support` of each claim whose truth the label settles. */
  claims: Forecast[];
  /** Null unless the answer was repaired. */
  edits: { made: number; onFault: number; faults: number; faultsEdited: number } | null;
  /** How many words nearer to the reference the repair brought the answer; absent without the two. */
  gain?: number;
}

export function isFlagged({ verdict }: Claim): boolean {
  return verdict === 'refuted' || verdict === 'unsupported' || verdict === 'disputed';
}

export function isFaulty({ label }: Labelled): boolean {
  return label !== 'supported' && label !== 'no-claims';
}

/** For a report with no unchecked claim. */
export function markAnswer(answer: Labelled, { verdict, claims, repair }: Report): Mark {
  const { request, label, faults = [], reference } = answer;
  const faulty = isFaulty(answer);
  const isLocated = !faulty || faults.length > 0;
  const flagged = claims.filter(isFlagged);
  const suspects = flagged.flatMap((claim) => claim.suspects);
  const forecasts = claims.map(({ support, span }) => ({
    probability: support ?? 0,
    holds: isLocated && !faults.some((fault) => overlaps(fault, span)),
  }));
  const edits = repair?.edits.map(({ span }) => span);
  return {
    label,
    verdict,
    faulty,
    flagged: flagged.length > 0,
    risk: 1 - forecasts.reduce((least, { probability }) => Math.min(least, probability), 1),
    characters: isLocated ? compareSpans(faults, suspects) : null,
    claims: isLocated || claims.length === 1 ? forecasts : [],
    edits: edits && isLocated ? markEdits(edits, faults) : null,
    ...(repair && reference && { gain: wordDistance(request.text, reference) - wordDistance(repair.text, reference) }),
  };
}

/** An insertion, such as a "not", has no width: it lands on a fault that it adjoins. */
export function landsOn(edit: Range, fault: Range): boolean {
  return edit.start === edit.end ? fault.start <= edit.start && edit.start <= fault.end : overlaps(edit, fault);
}

function markEdits(edits: Range[], faults: Range[]): Mark['edits'] {
  return {
    made: edits.length,
    onFault: sumOf(edits, (edit) => faults.some((fault) => landsOn(edit, fault))),
    faults: faults.length,
    faultsEdited: sumOf(faults, (fault) => edits.some((edit) => landsOn(edit, fault))),
  };
}
