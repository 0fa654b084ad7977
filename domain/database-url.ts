import { z } from 'zod';

/** An "@" after the host is the rest of a password, which a message would then show as the database's name. */
const POSTGRES_URL = /^postgres(?:ql)?:\/\/[^/?#]*(?:[/?][^@#]*)?$/;

export const databaseUrlSchema = z
  .string()
  .trim()
  .refine((text) => POSTGRES_URL.test(text) && URL.canParse(text), {
    error: 'expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / ? or # in the password percent-encoded',
  })
  .optional()
  .describe('A PostgreSQL database with pgvector, which then holds the stores and jobs for any number of machines.');
