import { z } from 'zod';
import { strictObject } from './strict-object.ts';

/** It cannot be the path of a file or the address of a feed, so it never replaces or removes what those gave. */
export const contentNameSchema = z
  .string('expected a name, like handbook.md')
  .max(500)
  .min(1)
  .refine(
    (name) => /^(?![/\\]|[a-z]+:[/\\])[^\p{Cc}\p{Cs}]*$/iu.test(name),
    'expected a name like handbook.md, not a full path or an address',
  );

export const contentSchema = strictObject({
  name: contentNameSchema,
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'expected a Uint8Array or a Buffer'),
  /** An extension, such as pdf, that counts in place of the name's. */
  format: z
    .string()
    .regex(/^[a-z]+$/i, 'expected an extension, like pdf')
    .optional(),
});

/** What a file would hold. The name is its id, and its extension gives the format. No file is ever opened by it. */
export type Content = z.infer<typeof contentSchema>;

/** The name that picks its reader. */
export const readableName = ({ name, format }: Omit<Content, 'bytes'>) =>
  format && !name.toLowerCase().endsWith(`.${format}`) ? `${name}.${format}` : name;
