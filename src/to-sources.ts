import { sourceSchema } from '../domain/request.ts';

/** The context of a data set or a harness as `sources`: one for each item of a list, or else just one. */
export function toSources(context: unknown): unknown[] {
  return [context].flat().map(toSource);
}

/** A record becomes JSON text. One that speaks of `private` never does, since it would then be quoted. */
function toSource(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return 'private' in value || sourceSchema.safeParse(value).success ? value : JSON.stringify(value, null, 1);
}
