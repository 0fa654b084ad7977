import { badInput, FactmendError, messageOf } from '../../../domain/errors.ts';
import type { Report } from '../../../domain/report.ts';
import { type EvidenceKind, evidenceNamedBy, type Request } from '../../../domain/request.ts';
import type { TaskResult } from '../../../domain/tasks.ts';
import { parseJson } from '../../../tools/documents/parse-json.ts';
import type { InputLine } from './batch-input.ts';
import { findId, isRow, type Mapping, mapColumns, type Row } from './map-columns.ts';

export type Outcome = { id: unknown } & ({ result: TaskResult } | { error: { code: string; message: string } });

export interface LineJob {
  run(request: Request): Promise<TaskResult>;
  /** What a line may hold. */
  fields: string[];
  mapping: Mapping;
  /** From the flags; a line's own fields win. */
  defaults: Omit<Request, 'text'>;
}

/** The default evidence of a batch, which searches outside only when told to. */
export const LOCAL_EVIDENCE: EvidenceKind[] = ['corpus', 'fact-checks', 'graph'];

/** Never rejects: whatever goes wrong is that line's error. */
export async function runLine(line: InputLine, job: LineJob): Promise<Outcome> {
  try {
    return { id: idOf(line, job.mapping), result: await job.run(toRequest(line, job)) };
  } catch (error) {
    const code = error instanceof FactmendError ? error.code : 'internal';
    return failLine(line, job.mapping, { code, message: messageOf(error) });
  }
}

export function failLine(line: InputLine, mapping: Mapping, error: { code: string; message: string }): Outcome {
  return { id: idOf(line, mapping), error: { ...error, message: `${placeOf(line)}: ${error.message}` } };
}

export const placeOf = ({ number, isListed }: InputLine) => `${isListed ? 'Record' : 'Line'} ${number}`;

/** Whether a line's result depends on the corpus, which is a batch's default evidence. */
export function usesCorpus(line: InputLine, job: LineJob): boolean {
  try {
    return job.fields.includes('evidence') && (evidenceNamedBy(toRequest(line, job))?.includes('corpus') ?? true);
  } catch {
    return false;
  }
}

/** The library validates it. */
function toRequest(line: InputLine, { fields: known, mapping, defaults }: LineJob): Request {
  const row = parseRow(line.text);
  requireExact(findId(row, mapping));
  const { id: _, ...fields } = mapColumns(row, mapping, known);
  const given = Object.entries(defaults).filter(([, value]) => value !== undefined);
  const request = { ...Object.fromEntries(given), ...fields };
  // A line that brings sources leaves the machine only if --evidence asks for sources and more.
  if ('sources' in fields && !('evidence' in fields) && !defaults.evidence?.includes('sources')) {
    delete request.evidence;
  }
  return request as Request;
}

export function idOf({ number, text }: InputLine, mapping: Mapping): unknown {
  try {
    return requireExact(findId(parseRow(text), mapping)) ?? number;
  } catch {
    return number;
  }
}

export const isReport = (result: object): result is Report => 'claims' in result;

/** Whether a resumed batch keeps it. */
export function isSettled(outcome: Outcome): outcome is Outcome & { result: TaskResult } {
  if ('error' in outcome) return false;
  if (!isReport(outcome.result)) return true;
  const { claims, repair } = outcome.result;
  return repair?.verdict !== 'unchecked' && claims.every((claim) => claim.verdict !== 'unchecked');
}

export function parseRow(text: string | null): Row {
  if (text === null) throw badInput('Not UTF-8 text. Save the file as UTF-8.');
  const fix = 'Write one object per line, like {"text": "…"}.';
  let row: unknown;
  try {
    row = parseJson(text);
  } catch (error) {
    const { code, message } = error as FactmendError;
    throw new FactmendError(code, `${message} ${fix}`);
  }
  if (!isRow(row)) throw badInput(`Not a JSON object. ${fix}`);
  return row;
}

function requireExact(id: unknown): unknown {
  if (typeof id === 'number' && Math.abs(id) > Number.MAX_SAFE_INTEGER) {
    throw badInput('The id has too many digits to be handed back exactly. Write it as a string.');
  }
  return id;
}
