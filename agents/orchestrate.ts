import type { CheckEvent } from '../domain/events.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { Claim, Report } from '../domain/report.ts';
import type { Request } from '../domain/request.ts';
import type { Range } from '../domain/text.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets } from '../tools/text/offsets.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import { type Reading, readBlock, startReading } from '../tools/text/read-block.ts';
import { splitBlocks } from '../tools/text/split-blocks.ts';
import { addDetail } from './add-detail.ts';
import { createAssessor, type Finding } from './assess.ts';
import { consultLlm } from './consult-llm.ts';
import { explain } from './explain.ts';
import { createGatherer, type GatherOptions } from './gather.ts';
import type { JudgeOptions } from './judge.ts';
import type { Menders, Rewrite } from './menders.ts';
import { summarise } from './summarise.ts';

export type Task = 'check' | 'repair';

export interface OrchestrateOptions extends GatherOptions, JudgeOptions, Omit<Menders, 'assessor' | 'rewrite'> {
  llm?: OpenLlm | undefined;
  /** Asked once the work is done. */
  fingerprint(): string;
}

/**
 * Works through an answer block by block. A block's claims depend on no text after it; its edits wait for the next
 * block when that opens by pointing back to a fault. An LLM, if there is one, is consulted on the whole answer first.
 */
export async function* orchestrate(
  task: Task,
  request: Request,
  options: OrchestrateOptions,
): AsyncGenerator<CheckEvent> {
  const { text, question, preceding = '' } = request;
  const language = languageOf(request);
  const gatherer = createGatherer(request, language, options);
  const assessor = createAssessor({ ...options, gatherer, language, question });
  const toUnit = request.offsets === 'codepoint' ? createOffsets(text).toCodePoints : (offset: number) => offset;
  const spanOf = (range: Range) => ({ start: toUnit(range.start), end: toUnit(range.end), text: sliceOf(text, range) });

  const reading = splitBlocks(preceding).reduce(
    (before, block) => readBlock(sliceOf(preceding, block), before).reading,
    startReading(request, language),
  );
  assessor.expect(sentencesOf(read(text, reading)));
  const sources = gatherer.given.documents.map(({ origin }) => origin);
  const mending = task === 'repair' ? await import('./repair.ts') : undefined;
  const openRepair =
    mending &&
    ((rewrite: Rewrite | undefined) =>
      mending.startRepair({ ...options, text, language, reading, sources, assessor, spanOf, rewrite }));

  const llm = options.llm?.(options.signal);
  const rewrite = llm && (await consultLlm({ llm, assessor, gatherer, openRepair, blocks: [...read(text, reading)] }));

  const claims: Claim[] = [];
  const repair = openRepair?.(rewrite);
  for (const { block, sentences } of read(text, reading)) {
    const findings: Finding[] = [];
    for await (const finding of assessor.assess(sentences)) {
      const plain = explain(finding, ({ start, end }) =>
        spanOf({ start: block.start + start, end: block.start + end }),
      );
      const claim = request.detail ? await addDetail(plain, finding, options) : plain;
      findings.push(finding);
      yield { type: 'claim', index: claims.push(claim) - 1, claim };
    }

    const edits = repair ? await repair.mend(block, findings) : [];
    if (!edits) continue;
    for (const edit of edits) yield { type: 'edit', edit };
    yield { type: 'progress', done: block.end, total: text.length };
  }

  options.signal?.throwIfAborted();
  const verdicts = claims.map(({ verdict }) => verdict);
  const report: Report = {
    ...summarise(verdicts, gatherer.closedWorld),
    claims,
    manipulation: null,
    fingerprint: options.fingerprint(),
    ...(llm && { llm: llm.usage() }),
    ...(request.metadata !== undefined && { metadata: request.metadata }),
    ...(repair && { repair: repair.result() }),
  };
  yield { type: 'report', report };
}

/** Each block is read only when it is reached, in the light of those before. */
function* read(text: string, start: Reading) {
  let reading = start;
  for (const block of splitBlocks(text)) {
    const { sentences, reading: next } = readBlock(sliceOf(text, block), reading);
    reading = next;
    yield { block, sentences };
  }
}

function* sentencesOf(blocks: ReturnType<typeof read>) {
  for (const { sentences } of blocks) yield* sentences;
}
