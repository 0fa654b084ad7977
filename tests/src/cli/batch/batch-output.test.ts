import { existsSync, writeFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openBatchInput } from '../../../../src/cli/batch/batch-input.ts';
import { openBatchOutput } from '../../../../src/cli/batch/batch-output.ts';
import { toJson } from '../../../../src/cli/terminal.ts';
import { createProject } from '../run-cli.ts';

const outcomes = (message: string) => [1, 2, 3, 4].map((id) => ({ id, error: { code: 'internal', message } }));
const toBytes = (message: string) =>
  Buffer.from(
    outcomes(message)
      .map((outcome) => toJson(outcome))
      .join(''),
  );
const wholeLines = (bytes: Buffer) => bytes.filter((byte) => byte === 0x0a).length;

test('loses no finished line, at whatever byte the output and its draft were cut', async () => {
  const { path } = createProject({ 'in.jsonl': '{}\n'.repeat(4) });
  const input = await openBatchInput(path('in.jsonl'));
  const identity = { input: '', 'task or flags': '', 'settings or version': '' };
  const batch = { input, mapping: [], identity, run: () => expect.unreachable() };
  (await openBatchOutput(path('first'), batch)).close();
  const [old, retried] = [toBytes('öld'), toBytes('nëw')];
  let run = 0;

  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: old.length }), fc.nat(), async (cut, seed) => {
      const out = path(`out${run++}`);
      const [output, draft] = [old.subarray(0, cut), retried.subarray(0, seed % (old.lastIndexOf(0x0a, cut - 1) + 2))];
      await copyFile(path('first.factmend'), `${out}.factmend`);
      writeFileSync(out, output);
      writeFileSync(`${out}.factmend-draft`, draft);

      const { earlier, close } = await openBatchOutput(out, batch);
      const found = [];
      for (let next = await earlier.next(); !next.done; next = await earlier.next()) found.push(next.value);
      close();
      const caughtUp = wholeLines(draft);
      expect(found).toEqual([
        ...outcomes('nëw').slice(0, caughtUp),
        ...outcomes('öld').slice(caughtUp, wholeLines(output)),
      ]);
      expect(existsSync(`${out}.factmend-draft`)).toBe(false);
    }),
    { seed: 1, numRuns: 60 },
  );
  await input.close();
});
