import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { badInput, messageOf } from '../../domain/errors.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { withFolder, writeLines } from '../run/scratch.ts';
import type { BenchFlags } from './part.ts';

/** The probabilities are in the order of the model's outputs. */
const runSchema = z.object({
  rows: z.int(),
  seconds: z.number(),
  probabilities: z.array(z.array(z.number())).default([]),
});

export type PeerRun = z.infer<typeof runSchema>;

/** The same model under PyTorch. Its time leaves out loading and a warm-up. Undefined after --no-peer. */
export async function runPeer(
  { data, peer = join(data, '../bench/pytorch_peer.py'), python }: BenchFlags,
  mode: 'pairs' | 'one-pass' | 'chunks',
  records: object[],
): Promise<PeerRun | undefined> {
  if (!peer) return undefined;
  showStatus(`The peer's ${mode}`);
  return withFolder(async (folder) => {
    const file = join(folder, 'in.jsonl');
    await writeLines(file, records);
    const args = [peer, mode, file, '--model', resolveSettings({}).model];
    const { stdout } = await promisify(execFile)(python, args, { maxBuffer: Infinity });
    return runSchema.refine(({ rows }) => rows === records.length).parse(JSON.parse(stdout));
  }).catch((error) => {
    throw badInput(`The peer gave no result. Check --python and --peer, or add --no-peer. ${messageOf(error)}`);
  });
}
