import { createReadStream, existsSync, statSync } from 'node:fs';
import { appendFile, realpath, rename, rm, truncate, writeFile } from 'node:fs/promises';
import { badInput } from '../../../domain/errors.ts';
import { isComplete, readLines } from '../../../tools/documents/read-lines.ts';
import { print, toJson } from '../terminal.ts';
import { cannot } from '../user-error.ts';
import type { BatchInput, InputLine } from './batch-input.ts';
import { claimOutput, type Identity } from './claim-output.ts';
import { isRow, type Mapping } from './map-columns.ts';
import { idOf, isReport, isSettled, type Outcome } from './run-line.ts';

export interface BatchOutput {
  /** What earlier runs wrote, from the first line on. */
  earlier: AsyncIterator<Outcome>;
  /** Takes every line's outcome, kept or new, in order. */
  write(outcome: Outcome): Promise<void>;
  close(): void;
}

interface BatchToWrite {
  input: BatchInput;
  mapping: Mapping;
  identity: Identity;
  run(line: InputLine): Promise<Outcome>;
}

const START_OVER = 'To start over, delete it or choose another --out.';
const NOTHING = { lines: 0, bytes: 0 };

/** How every outcome starts, and so every line that a kill has cut short. */
const OPENING = '{"id":';

export function standardOutput(): BatchOutput {
  return { earlier: (async function* () {})(), write: (outcome) => print(toJson(outcome)), close() {} };
}

/**
 * A resumed batch writes to a draft until it has caught up with the old output, which the draft then replaces.
 * So whenever it is killed, every finished line is in one of the two.
 */
export async function openBatchOutput(name: string, batch: BatchToWrite): Promise<BatchOutput> {
  const path = await realpath(name).catch(() => name);
  const [statePath, draft] = [`${path}.factmend`, `${path}.factmend-draft`];
  const foreign = badInput(`${name} holds something that this batch did not write. ${START_OVER}`);

  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw badInput(`${name} is not a file. Name one, or leave --out out to print.`);
  if (stats?.ino === batch.input.stats.ino && stats.dev === batch.input.stats.dev) {
    throw badInput(`${name} is the input. Choose another --out.`);
  }
  if (stats?.size && !existsSync(statePath)) throw foreign;

  const claim = await claimOutput(statePath, name);
  let old = NOTHING;
  // Asked again, because another batch may have run until the lock was taken.
  if (statSync(path, { throwIfNoEntry: false })?.size) {
    if (!claim.identity) throw foreign;
    requireSame(name, claim.identity, batch.identity);
    const measured = await measure(path, batch);
    if (!measured) throw foreign;
    await truncate(path, measured.bytes);
    if (existsSync(draft)) await recoverDraft(draft, path, batch);
    old = { lines: measured.lines, bytes: statSync(path).size };
    await requireSameWeights(name, readOutcomes(path, old.bytes), batch);
  } else {
    await rm(draft, { force: true });
    await writeFile(path, '');
    claim.save(batch.identity);
  }

  let written = 0;
  return {
    earlier: readOutcomes(path, old.bytes),
    async write(outcome) {
      const target = written < old.lines ? draft : path;
      await appendFile(target, toJson(outcome), { mode: stats?.mode }).catch(cannot(`write ${name}`));
      if (++written === old.lines) await rename(draft, path);
    },
    close: claim.release,
  };
}

function requireSame(name: string, before: Identity, now: Identity): void {
  const [changed] = Object.entries(now).find(([part, value]) => before[part as keyof Identity] !== value) ?? [];
  if (changed) throw badInput(`Cannot resume ${name}: the ${changed} changed. ${START_OVER}`);
}

/**
 * A model's name says nothing of its weights, but a report's fingerprint does. So one kept line of each kind runs
 * again, which fetches no model that the batch did not use. A line that cannot be checked now proves no change.
 */
async function requireSameWeights(name: string, earlier: AsyncIterable<Outcome>, batch: BatchToWrite): Promise<void> {
  const lines = batch.input.lines();
  const tried = new Set<string>();
  for await (const before of earlier) {
    const { value: line } = await lines.next();
    if (!isSettled(before)) continue;
    // A line with no claims may not have reached a model, so it cannot stand for those with some.
    const kind = `${before.result.fingerprint} ${isReport(before.result) && before.result.claims.length > 0}`;
    if (tried.has(kind)) continue;
    tried.add(kind);
    const now = await batch.run(line);
    if (isSettled(now) && now.result.fingerprint !== before.result.fingerprint) {
      throw badInput(`Cannot resume ${name}: a model's weights changed. ${START_OVER}`);
    }
  }
}

/** Counts a file's whole lines; null unless they answer the input's first lines, one for one. */
async function measure(path: string, { input, mapping }: BatchToWrite): Promise<typeof NOTHING | null> {
  const size = { ...NOTHING };
  const requests = input.lines();
  for await (const line of readLines(createReadStream(path))) {
    if (!isComplete(line)) return OPENING.startsWith(line.toString('utf8', 0, OPENING.length)) ? size : null;
    const request = await requests.next();
    if (request.done || !isOutcomeOf(line, idOf(request.value, mapping))) return null;
    size.lines++;
    size.bytes += line.length;
  }
  return size;
}

function isOutcomeOf(line: Buffer, expectedId: unknown): boolean {
  try {
    const { id, result, error } = JSON.parse(line.toString());
    return (
      JSON.stringify(id) === JSON.stringify(expectedId) && (isRow(error) || typeof result.fingerprint === 'string')
    );
  } catch {
    return false;
  }
}

/** Completes an interrupted draft with the output's later lines, and makes it the output. */
async function recoverDraft(draft: string, path: string, batch: BatchToWrite): Promise<void> {
  const { lines, bytes } = (await measure(draft, batch)) ?? NOTHING;
  await truncate(draft, bytes);
  let seen = 0;
  for await (const line of readLines(createReadStream(path))) {
    if (++seen > lines) await appendFile(draft, line);
  }
  await rename(draft, path);
}

async function* readOutcomes(path: string, bytes: number): AsyncGenerator<Outcome> {
  if (bytes === 0) return;
  for await (const line of readLines(createReadStream(path, { end: bytes - 1 }))) yield JSON.parse(line.toString());
}
