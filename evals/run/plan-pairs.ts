import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Encoding, Pair } from '../../domain/encoder.ts';
import { messageOf } from '../../domain/errors.ts';
import { renderTable } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { badInput } from '../../src/cli/user-error.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { readModelConfig } from '../../src/read-model-config.ts';
import { type ResolvedSettings, resolveSettings } from '../../src/resolve-settings.ts';
import { readLabels } from '../../tools/inference/models/model-config.ts';
import { sumOf } from '../../tools/learning/scorers/ratio.ts';
import { readRecords } from '../sets/read-records.ts';
import type { EvalFlags, Job } from './job.ts';
import { sample } from './sets.ts';

const DEFAULT_PAIRS = 300;
const peerSchema = z.object({ seconds: z.number(), probabilities: z.array(z.array(z.number())) });

/** The probabilities are in the order of the model's outputs. */
type Run = z.infer<typeof peerSchema>;

/** The bare model under PyTorch, then as our two graphs, on the same pairs. No label is read. */
export function planPairs({ data, limit = DEFAULT_PAIRS, peer }: EvalFlags): Job {
  if (!peer) throw badInput('pairs needs the command of the peer, like --peer "python pytorch_peer.py".');
  const read = (set: string, count: number) =>
    sample(readRecords<{ evidence: string; claim: string }>(join(data, set, 'test.jsonl')), count);
  const pairs = [...read('vitaminc', Math.ceil(limit / 2)), ...read('anli', Math.floor(limit / 2))].map(
    ({ evidence, claim }) => ({ premise: evidence, hypothesis: claim }),
  );

  return async (factmend) => {
    const settings = resolveSettings(factmend.settings);
    // A model that an earlier set loaded would only take up memory.
    await factmend.close();
    const reference = await runPeer(peer, settings.model, pairs);
    const graphs = [];
    for (const precision of ['fp32', 'int8'] as const) {
      const run = await runGraph({ ...settings, precision }, pairs);
      graphs.push({ precision, ...compare(run, reference), ...run });
    }
    const speed = ({ seconds }: Run) => (pairs.length / seconds).toFixed(1);
    const table = renderTable([
      ['run', 'largest difference', 'label agreement', 'pairs/s', 'ratio', 'differ alone'],
      ['peer', '', '', speed(reference)],
      ...graphs.map((graph) => [
        graph.precision,
        graph.largestDifference.toExponential(1),
        graph.agreement.toFixed(3),
        speed(graph),
        `${graph.ratio.toFixed(2)}x`,
        String(graph.differAlone),
      ]),
    ]);
    return {
      text: `pairs: ${pairs.length} from VitaminC and ANLI, ${settings.model}\n\n${table}`,
      saved: { records: pairs.length, peer: reference, graphs },
    };
  };
}

async function runPeer(command: string, model: string, pairs: Pair[]): Promise<Run> {
  showStatus('pairs: the peer');
  const folder = await mkdtemp(join(tmpdir(), 'factmend-pairs-'));
  try {
    const file = join(folder, 'pairs.jsonl');
    await writeFile(file, pairs.map((pair) => `${JSON.stringify(pair)}\n`).join(''));
    const args = ['-c', `${command} "$@"`, 'sh', 'pairs', file, '--model', model];
    const { stdout } = await promisify(execFile)('sh', args, { maxBuffer: Infinity });
    return peerSchema.refine((run) => run.probabilities.length === pairs.length).parse(JSON.parse(stdout));
  } catch (error) {
    throw badInput(`The peer gave no result; check --peer. ${messageOf(error)}`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Like the peer's, the time covers tokenizing and leaves out loading and a warm-up. */
async function runGraph(settings: ResolvedSettings, pairs: Pair[]): Promise<Run & { differAlone: number }> {
  showStatus(`pairs: ${settings.precision}`);
  const encoders = openEncoders(settings);
  try {
    const encoder = await encoders.open(settings.model);
    const labels = readLabels(await readModelConfig(settings.cache, settings.model));
    const inOrder = (encoding: Encoding) => labels.map((label) => encoding[label]);
    await encoder.encode({ premise: 'warm', hypothesis: 'up' });
    const started = performance.now();
    const probabilities = (await Promise.all(pairs.map((pair) => encoder.encode(pair)))).map(inOrder);
    const seconds = (performance.now() - started) / 1000;

    let differAlone = 0;
    for (const [at, pair] of pairs.entries()) {
      if (largestGap(inOrder(await encoder.encode(pair)), probabilities[at]) > 0) differAlone++;
    }
    return { seconds, probabilities, differAlone };
  } finally {
    encoders.close();
  }
}

function compare(run: Run, reference: Run) {
  const both = run.probabilities.map((ours, at) => ({ ours, theirs: reference.probabilities[at] ?? [] }));
  const top = (probabilities: number[]) => probabilities.indexOf(Math.max(...probabilities));
  return {
    largestDifference: both.reduce((largest, { ours, theirs }) => Math.max(largest, largestGap(ours, theirs)), 0),
    agreement: sumOf(both, ({ ours, theirs }) => top(ours) === top(theirs)) / both.length,
    ratio: reference.seconds / run.seconds,
  };
}

function largestGap(ours: number[], theirs: number[] = []): number {
  return Math.max(...ours.map((probability, at) => Math.abs(probability - (theirs[at] ?? 0))));
}
