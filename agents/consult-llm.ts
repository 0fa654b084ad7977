import type { Step } from '../domain/stream.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import type { ReadSentence } from '../tools/text/read-block.ts';
import type { Finding } from './assess.ts';
import { type Decomposers, decompose } from './decompose.ts';
import type { Rewrite } from './menders.ts';
import type { startRepair } from './repair.ts';
import { rewriteFaults, type Unmended } from './rewrite.ts';

interface Consultation extends Decomposers {
  blocks: { block: Step; sentences: ReadSentence[] }[];
  /** Undefined for a check. */
  openRepair: ((rewrite: Rewrite) => ReturnType<typeof startRepair>) | undefined;
}

/**
 * Rehearses the whole answer without the LLM, so that all its doubts go into one call, and all the faults that
 * keyless repair leaves into another. The assessor remembers, so the pass that follows judges little again.
 */
export async function consultLlm({ blocks, openRepair, ...agents }: Consultation): Promise<Rewrite | undefined> {
  const { llm, assessor } = agents;
  async function assess(sentences: ReadSentence[]): Promise<Finding[]> {
    const findings: Finding[] = [];
    for await (const finding of assessor.assess(sentences)) findings.push(finding);
    return findings;
  }

  const findings: Finding[][] = [];
  for (const { sentences } of blocks) findings.push(await assess(sentences));
  await decompose(findings.flat(), agents, Boolean(openRepair));
  if (!openRepair) return undefined;

  const offered: Unmended[] = [];
  const rehearsal = openRepair(async (block, fault) => void offered.push({ block, fault }));
  for (const { block, sentences } of blocks) await rehearsal.mend(block, await assess(sentences));
  const { text } = rehearsal.result();
  const left = offered.filter(({ block, fault }) => text.includes(sliceOf(block, fault.sentence.range)));
  return rewriteFaults(left, llm, assessor);
}
