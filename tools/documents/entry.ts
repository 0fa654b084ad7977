import { FactmendError } from '../../domain/errors.ts';
import { LIMITS, type Source } from '../../domain/request.ts';

/** Of a text that is held in memory whole. No UTF-16 unit takes more than three bytes. */
export const MAX_TEXT_BYTES = 3 * LIMITS.context;

/** A document as a file holds it. */
export interface FileDocument extends Source {
  kind: 'document';
  /** Tells it from the file's other documents, as a suffix of the file's name: ":12" for a line. */
  place?: string;
  aliases?: string[] | undefined;
  /** Set for wikitext, which is slow to read and so is read only when it has changed. */
  markup?: 'wikitext';
  /** Delimited rows that follow the text, each as the file has it. */
  table?: { delimiter: string; headers: string[]; rows: string[] };
}

/** Another title for the document that has the title `target`. */
export interface Redirect {
  kind: 'redirect';
  title: string;
  target: string;
  /** It leads to a section, so it may name something else than the document does. */
  toSection: boolean;
}

/** A part of the file that was not read. After `broken`, nothing more can be. */
export interface Gap {
  kind: 'skipped' | 'failed' | 'broken';
  line?: number;
  reason: string;
}

export type Entry = FileDocument | Redirect | Gap;

/** The rest of the file cannot be read. The message gives the cause and the fix, and leaves the file's name to its reader. */
export function unreadable(message: string, cause?: unknown): FactmendError {
  return new FactmendError('invalid-input', message, { cause });
}

/** The same, for a file that is past a limit. */
export function oversized(message: string): FactmendError {
  return new FactmendError('too-large', message);
}

/** Puts the file's name before a reader's message. Any other failure is left as it is. */
export function inFile(name: string, error: unknown): unknown {
  if (!(error instanceof FactmendError)) return error;
  return new FactmendError(error.code, `${name}: ${error.message}`, { cause: error });
}
