import type { FindManipulation, Found, Manipulation } from '../domain/manipulation.ts';
import type { Span } from '../domain/report.ts';
import type { Range } from '../domain/text.ts';

export function toManipulation(found: Found[] | null, spanOf: (range: Range) => Span): Manipulation[] | null {
  return found?.map(({ start, end, ...rest }) => ({ span: spanOf({ start, end }), ...rest })) ?? null;
}

/** For a check, which manipulation only informs: a model or head that fails leaves the text unscreened, and fails nothing. */
export async function findOrNull(find: FindManipulation | undefined, text: string, language: string) {
  return (await find?.(text, language).catch(() => null)) ?? null;
}
