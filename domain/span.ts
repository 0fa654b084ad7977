import { z } from 'zod';

export const spanSchema = z
  .object({ start: z.int(), end: z.int().describe('Exclusive.'), text: z.string() })
  .meta({ id: 'Span' });
