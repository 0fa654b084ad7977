import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openSafetensors } from '../../../tools/inference/graph/safetensors.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';

const path = join(temporaryFolder(), 'model.safetensors');

function readBack(bytes: Buffer): number[] {
  writeFileSync(path, bytes);
  const file = openSync(path, 'r');
  try {
    return Array.from(openSafetensors(file).floats('weight').data);
  } finally {
    closeSync(file);
  }
}

/** A sign, an exponent and seven bits of fraction, which each of the types holds exactly. */
const fields = fc.tuple(fc.nat(1), fc.integer({ min: -14, max: 15 }), fc.nat(127));
const toNumber = ([sign, exponent, fraction]: number[]) => (sign ? -1 : 1) * 2 ** exponent * (1 + fraction / 128);
const WRITERS = {
  F32: (all: number[][]) => Float32Array.from(all, toNumber),
  F16: (all: number[][]) => Uint16Array.from(all, ([s, e, f]) => (s << 15) | ((e + 15) << 10) | (f << 3)),
  BF16: (all: number[][]) => Uint16Array.from(all, ([s, e, f]) => (s << 15) | ((e + 127) << 7) | f),
};

test('weights of each type come back exactly, and a file that is cut anywhere is refused', () => {
  const type = fc.constantFrom(...(['F32', 'F16', 'BF16'] as const));
  const property = fc.property(
    fc.array(fields, { minLength: 1 }),
    type,
    fc.nat(7),
    fc.nat(),
    (all, dtype, gap, cut) => {
      const data = Buffer.from(WRITERS[dtype](all).buffer);
      const header = JSON.stringify({ weight: { dtype, shape: [all.length], data_offsets: [gap, gap + data.length] } });
      const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
      const file = Buffer.concat([length, Buffer.from(header), Buffer.alloc(gap), data]);
      expect(readBack(file)).toEqual(all.map(toNumber));
      expect(() => readBack(file.subarray(0, cut % file.length))).toThrow('cut short');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});
