import type { z } from 'zod';

export type ErrorCode =
  | 'invalid-input'
  | 'too-large'
  | 'no-evidence'
  | 'not-found'
  | 'conflict'
  | 'backlog-full'
  | 'model-unavailable'
  | 'source-unavailable'
  | 'upstream-failed'
  | 'deadline'
  | 'busy'
  | 'unchecked';

/** A failure whose message names the cause and the fix, and is fit to show to a user as it is. */
export class FactmendError extends Error {
  override readonly name = 'FactmendError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function badInput(message: string): FactmendError {
  return new FactmendError('invalid-input', message);
}

/** A live search failed, and what is stored beside it could still answer. */
export class LiveSearchError extends FactmendError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const isLongList = (field: unknown) => Array.isArray(field) && field.length > 1000;

/** What may be logged of an unexpected failure: not its message, which could hold a user's text. */
export function locate({ name, message, stack }: Error): { error: string; frames: string[] } {
  return { error: name, frames: stack?.replace(message, '').match(/(?<=^ {4}at ).*/gm) ?? [] };
}

/** Validates what a user supplied; `what` names it in the message, as in "Invalid request: …". */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  // Zod would describe every bad item of a list, at kilobytes each.
  const abortEarly = Object.values(typeof value === 'object' ? (value ?? {}) : {}).some(isLongList);
  const parsed = schema.safeParse(value, (abortEarly ? { abortEarly } : undefined) as undefined);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const causes = issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  const tooLarge = issues.some((issue) => issue.code === 'custom' && issue.params?.tooLarge);
  throw new FactmendError(tooLarge ? 'too-large' : 'invalid-input', `Invalid ${what}: ${causes.join('; ')}`);
}
