import type { Step } from '../../domain/stream.ts';
import { sliceOf } from './ranges.ts';
import { type Reading, readBlock } from './read-block.ts';

/** Where a reader stands: in a block of which `read` has been read, with the states before the block and now. */
export interface Place {
  read: string;
  before: Reading;
  now: Reading;
}

export const startPlace = (reading: Reading): Place => ({ read: '', before: reading, now: reading });

/** What a step's text is put after, and the state in which the two are read as one block. */
export function enter(place: Place, { head }: Pick<Step, 'head'>): { lead: string; reading: Reading } {
  const [lead, reading] = head === undefined ? [place.read, place.before] : [head, place.now];
  return { lead, reading: { ...reading, released: lead.length } };
}

/** Reads steps in order. The sentences' ranges lie `shift` into the answer. */
export function createReader(start: Reading) {
  let place = startPlace(start);
  return (step: Step) => {
    const { lead, reading: before } = enter(place, step);
    const read = lead + sliceOf(step.text, step);
    const { sentences, reading: now } = readBlock(read, before);
    place = { read, before, now };
    return { sentences, shift: step.start - lead.length, now };
  };
}
