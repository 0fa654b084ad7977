import { z } from 'zod';

/** An object that refuses unknown fields and lists the known ones, so that a typo cannot change what is checked. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown field ${issue.keys.map((key) => JSON.stringify(key)).join(', ')} (the fields are ${known})`
        : `expected an object with the fields ${known}`,
  });
}
