import type { CheckEvent } from '../domain/events.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { FindManipulation } from '../domain/manipulation.ts';
import type { Claim, Report } from '../domain/report.ts';
import type { Request } from '../domain/request.ts';
import { type Stage, untraced } from '../domain/stage.ts';
import type { Deadline, Oversight, Step, StreamEvent } from '../domain/stream.ts';
import type { Range } from '../domain/text.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets } from '../tools/text/offsets.ts';
import { sliceOf } from '../tools/text/ranges.ts';
import { type Reading, startReading } from '../tools/text/read-block.ts';
import { createReader } from '../tools/text/read-steps.ts';
import { splitSteps } from '../tools/text/split-steps.ts';
import { addDetail } from './add-detail.ts';
import { createAssessor, type Finding, WINDOW } from './assess.ts';
import { consultLlm } from './consult-llm.ts';
import { startClock } from './deadline.ts';
import { explain } from './explain.ts';
import { findOrNull, toManipulation } from './flag-manipulation.ts';
import { createGatherer, type GatherOptions } from './gather.ts';
import { lookAhead } from './look-ahead.ts';
import type { Menders, Rewrite } from './menders.ts';
import { oversee } from './oversee.ts';
import type { RecallOptions } from './recall.ts';
import { summarise } from './summarise.ts';

export type Task = 'check' | 'repair';
type Events = AsyncGenerator<CheckEvent | StreamEvent<Report>>;

export interface OrchestrateOptions extends GatherOptions, RecallOptions, Omit<Menders, 'assessor' | 'rewrite'> {
  llm?: OpenLlm | undefined;
  findManipulation?: FindManipulation | undefined;
  /** Asked once the work is done. */
  fingerprint(): string;
}

/** For an answer that is still being written. Its request has no text, and what is released of it is final. */
export interface Live {
  steps: AsyncIterable<Step>;
  deadline?: Deadline | undefined;
  oversight?: Oversight | undefined;
}

/**
 * Works through an answer step by step: a whole one by blocks, a stream by sentences. A step's claims depend on no text
 * after it; its edits may wait for the next step. An LLM, if there is one, is consulted on a whole answer first.
 */
export function orchestrate(task: Task, request: Request, options: OrchestrateOptions): AsyncGenerator<CheckEvent>;
export function orchestrate(task: Task, request: Request, options: OrchestrateOptions, live: Live): Events;
export async function* orchestrate(task: Task, request: Request, options: OrchestrateOptions, live?: Live): Events {
  const { question, preceding = '' } = request;
  let { text } = request;
  const language = languageOf(request);
  const { stage = untraced } = options;
  const gatherer = await stage('read', () => createGatherer(request, language, options));
  const usual = createAssessor({ ...options, gatherer, language, question });
  const assessor = live?.oversight ? oversee(usual, live.oversight, language) : usual;
  const toUnit = createUnits(request.offsets);
  const spanOf = (range: Range) => ({ ...toUnit(text, range), text: sliceOf(text, range) });

  let reading = startReading(request, language);
  for (const { now } of read(preceding, reading)) reading = now;
  assessor.expect(sentencesOf(read(text, reading)));
  const sources = gatherer.given.documents.map(({ origin }) => origin);
  const mending = task === 'repair' ? await import('./repair.ts') : undefined;
  const openRepair =
    mending &&
    ((rewrite: Rewrite | undefined) =>
      mending.startRepair({ ...options, text, language, reading, sources, assessor, spanOf, rewrite, live }));

  const llm = live ? undefined : options.llm?.(options.signal);
  const rewrite = llm && (await consultLlm({ llm, assessor, gatherer, openRepair, blocks: [...read(text, reading)] }));

  // A deadline leaves no time to wait for a model.
  const findManipulation = reading.fiction || live?.deadline?.deadlineMs ? undefined : options.findManipulation;
  const claims: Claim[] = [];
  const repair = openRepair?.(rewrite);
  let screening: ReturnType<typeof findOrNull> | undefined;
  const screen = () => (screening ??= stage('signals', () => findOrNull(findManipulation, text, language)));
  const steps = live
    ? readLive(live.steps, reading, stage)
    : lookAhead(read(text, reading, stage), WINDOW, ({ sentences }) => assessor.begin(sentences), screen);
  for await (const { block: step, sentences, shift } of steps) {
    text = step.text;
    const clock = startClock(assessor, step, live?.deadline);
    const findings: Finding[] = [];
    for await (const finding of clock.assessor.assess(sentences)) {
      const plain = explain(finding, ({ start, end }) => spanOf({ start: shift + start, end: shift + end }));
      const claim = request.detail ? await addDetail(plain, finding, options) : plain;
      findings.push(finding);
      yield { type: 'claim', index: claims.push(claim) - 1, claim };
    }

    const mended = repair
      ? await stage('mend', () => repair.mend(step, findings, shift, clock))
      : { edits: [], text: sliceOf(text, step) };
    // While the next sentence is being written.
    if (live && !step.isLast && sentences[0]) void findManipulation?.readAhead?.(sentences[0].block, language);
    if (!mended) continue;
    for (const edit of mended.edits) yield { type: 'edit', edit };
    yield live ? { type: 'text', text: mended.text } : { type: 'progress', done: step.end, total: text.length };
  }

  const found = await screen();
  options.signal?.throwIfAborted();
  const verdicts = claims.map(({ verdict }) => verdict);
  const report: Report = {
    ...summarise(verdicts, gatherer.closedWorld),
    claims,
    manipulation: toManipulation(found, spanOf),
    fingerprint: options.fingerprint(),
    ...(llm && { llm: llm.usage() }),
    ...(request.metadata !== undefined && { metadata: request.metadata }),
    ...(repair && { repair: repair.result() }),
  };
  yield { type: 'report', report };
}

/** Each block is read only when it is reached, in the light of those before. */
function* read(text: string, start: Reading, stage: Stage = untraced) {
  const readStep = createReader(start);
  for (const block of splitSteps(text)) yield { block, ...stage('read', () => readStep(block)) };
}

async function* readLive(steps: Live['steps'], start: Reading, stage: Stage) {
  const readStep = createReader(start);
  for await (const block of steps) yield { block, ...stage('read', () => readStep(block)) };
}

function* sentencesOf(blocks: ReturnType<typeof read>) {
  for (const { sentences } of blocks) yield* sentences;
}

/** Gives a range of a text, which may have grown since the last call, in the request's unit. */
function createUnits(unit: Request['offsets']): (text: string, range: Range) => Range {
  let known = { length: 0, ...createOffsets('') };
  return (text, { start, end }) => {
    if (unit === 'codepoint' && text.length > known.length) known = { length: text.length, ...createOffsets(text) };
    return { start: known.toCodePoints(start), end: known.toCodePoints(end) };
  };
}
