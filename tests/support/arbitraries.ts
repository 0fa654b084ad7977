import fc from 'fast-check';

/** A format's own pieces in any order, which reaches further into a parser than random characters do. */
export const soupOf = (pieces: string[], maxLength = 30) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));

/** A good file with a few stretches cut out, doubled or overwritten. */
export const damaged = (file: Buffer) =>
  fc
    .array(
      fc.tuple(
        fc.nat(file.length),
        fc.nat(12),
        fc.constantFrom('', '"', '<', '{', '[', ',', '\n', '&', '\xff', 'same'),
      ),
      {
        minLength: 1,
        maxLength: 3,
      },
    )
    .map((changes) =>
      changes.reduce((bytes, [at, length, put]) => {
        const middle = put === 'same' ? bytes.subarray(at, at + 2 * length) : Buffer.from(put, 'latin1');
        return Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(at + length)]);
      }, file),
    );

export const inChunks = (bytes: Buffer, size: number) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
