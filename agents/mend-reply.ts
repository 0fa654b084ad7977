import type { Replacement } from '../domain/text.ts';
import { findReply } from '../tools/mending/flip-reply.ts';
import { type Reading, readBlock } from '../tools/text/read-block.ts';
import type { Assessor } from './assess.ts';
import { isRestricted, SURE } from './certainty.ts';
import type { OpenFault } from './menders.ts';

const STANDS = 0.5;

/**
 * The "Yes" or "No" that opens a sentence is not judged with it, yet must not be left at odds with its mended words.
 * The question decides, where the evidence answers it; otherwise the reply turns when the sentence does.
 */
export async function alignReply(
  block: string,
  { sentence, query }: OpenFault,
  isTurned: boolean,
  reading: Reading,
  assessor: Assessor,
): Promise<Replacement[]> {
  const { start, end } = sentence.range;
  const reply = findReply(block.slice(start, end), query.language);
  if (!reply || sentence.origin.includes(start + reply.start)) return [];
  const flip = [{ start: start + reply.start, end: start + reply.end, replacement: reply.opposite }];

  const supportOf = async (word: string) => {
    const { sentences } = readBlock(`${word}.`, { ...reading, released: 0 });
    const { value: finding } = await assessor.assess(reading.question ? sentences : []).next();
    if (!finding || finding.verdict === 'unchecked') return 0;
    return word === reply.opposite && isRestricted(finding) ? 0 : finding.winner.judgement.supported;
  };
  const [said, other] = await Promise.all([supportOf(reply.word), supportOf(reply.opposite)]);
  if (said >= STANDS && said > other) return [];
  return isTurned || other >= SURE.mended ? flip : [];
}
