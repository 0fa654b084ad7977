import { FactmendError } from '../../domain/errors.ts';

/** The same failure for someone who is not to learn the server's paths. */
export function withoutHome(error: unknown, home: string | undefined): unknown {
  if (!home || !(error instanceof FactmendError) || !error.message.includes(home)) return error;
  return new FactmendError(error.code, error.message.replaceAll(home, 'FACTMEND_HOME'), { cause: error });
}
