import type { Turn } from '../../domain/chat.ts';
import type { Oversight } from '../../domain/stream.ts';
import { compareQuantities } from '../quantities/compare-quantities.ts';
import { isDerivable } from '../quantities/derive-quantity.ts';
import { findQuantities } from '../quantities/find-quantities.ts';
import { isAmount, type Quantity, writtenAmount } from '../quantities/quantity.ts';
import { overlaps } from '../text/ranges.ts';
import { tellsOfDeed } from './attest-deeds.ts';
import { isOrder } from './is-order.ts';
import { RECKONS } from './may-follow.ts';
import { endsTerm, follows, operandsOf } from './work-out.ts';

/** The judge is less sure of records than of prose, so beside them a claim need only be likelier right than wrong. */
const LIKELY = 0.5;

/** An agent puts a tool's terse records into words, and reckons with them. The judge doubts much of that. */
export function createDoubtWeigher(turns: Turn[], hasRecords: boolean): Oversight['weighs'] {
  return ({ statement, language, paragraph, support, suspects }) => {
    const { dialogue, context } = operandsOf(turns, paragraph, language);
    const isGiven = (claimed: Quantity) =>
      context.some((one) => /equal|compatible/.test(compareQuantities(claimed, one)));
    const isAccountedFor = (claimed: Quantity) =>
      (hasRecords && isGiven(claimed)) || isWorkedOut(claimed, dialogue, context);
    const values = findQuantities(statement, language);
    if (hasRecords && support >= LIKELY && values.every(isAccountedFor)) return 'supported';
    const doubted = values.filter((value) => suspects.some((run) => overlaps(run, value)));
    if (!doubted.every(isAccountedFor)) return undefined;
    // A deed that no tool attests has been objected to already.
    const isAgentsWord =
      !!statement.match(RECKONS) || tellsOfDeed(statement) || (language === 'en' && isOrder(statement));
    return doubted.length || (hasRecords && isAgentsWord) ? 'kept' : undefined;
  };
}

function isWorkedOut(claimed: Quantity, dialogue: Quantity[], context: Quantity[]): boolean {
  const said = dialogue.filter(({ value }) => value !== claimed.value);
  const anchors = context.filter(({ kind, value }) => kind === claimed.kind && value !== claimed.value);
  if (
    anchors.some(
      (anchor) => endsTerm(claimed, anchor, [...said, ...context]) || follows(claimed, anchor, said, context),
    )
  )
    return true;
  // A record's numbers have no units.
  const bare = { ...claimed, kind: 'number' as const, value: writtenAmount(claimed), step: 0, unit: undefined };
  const numbers = context.filter(({ kind }) => kind === 'number');
  return isAmount(claimed) && (isDerivable(claimed, [...said, ...context]) || isDerivable(bare, numbers));
}
