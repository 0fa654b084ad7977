import { FactmendError } from '../domain/errors.ts';
import type { Report } from '../domain/report.ts';

/** For an interface whose result cannot say "unchecked", where a failed check would pass for a verdict. */
export function requireChecked({ claims }: Report): void {
  const unchecked = claims.find(({ verdict }) => verdict === 'unchecked');
  if (unchecked) throw new FactmendError('unchecked', `The answer could not be checked. ${unchecked.reason}`);
}
