import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { z } from 'zod';

/** Descriptions only: a schema with an id would be published as a `$ref`. */
const DESCRIPTIONS = { get: ({ description }: z.ZodType) => description && { description } };

/**
 * Validates as `schema` does, but is published flat and without patterns. Hosts pass a tool's schema on to model
 * providers, some of which refuse a `$ref`, or a regular expression in JavaScript's dialect.
 */
export function toolSchema<Value>(schema: z.ZodType<Value>, io: 'input' | 'output') {
  const json = z.toJSONSchema(schema, {
    io,
    metadata: DESCRIPTIONS as unknown as typeof z.globalRegistry,
    override({ jsonSchema }) {
      delete jsonSchema.pattern;
    },
  });
  const jsonSchema = { input: () => json, output: () => json };
  return { '~standard': { ...schema['~standard'], jsonSchema } } satisfies StandardSchemaWithJSON<unknown, Value>;
}
