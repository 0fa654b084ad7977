import { join } from 'node:path';
import type { Pair } from '../../domain/encoder.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { readModelConfig } from '../../src/read-model-config.ts';
import { type ResolvedSettings, resolveSettings } from '../../src/resolve-settings.ts';
import { readLabels } from '../../tools/inference/models/model-config.ts';
import { sumOf } from '../../tools/lists/sums.ts';
import { sample } from '../run/sets.ts';
import { timed } from '../run/timing.ts';
import { readRecords } from '../sets/read-records.ts';
import { type Part, renderSection } from './part.ts';
import { type PeerRun, runPeer } from './peer.ts';

/** How many pairs are scored again alone. */
const ALONE = 30;

type Run = Omit<PeerRun, 'rows'>;

/** The bare model under PyTorch, then as our graph, on the same pairs. No label is read. */
export const timePairs: Part = async (flags) => {
  const read = (set: string, count: number) =>
    sample(readRecords<{ evidence: string; claim: string }>(join(flags.data, set, 'test.jsonl')), count);
  const pairs = [...read('vitaminc', Math.ceil(flags.pairs / 2)), ...read('anli', Math.floor(flags.pairs / 2))].map(
    ({ evidence, claim }) => ({ premise: evidence, hypothesis: claim }),
  );
  const settings = resolveSettings({});
  const peer = await runPeer(flags, 'pairs', pairs);
  const own = await runGraph(settings, pairs);
  const speed = ({ seconds }: Run) => (pairs.length / seconds).toFixed(1);
  return renderSection(`NLI pairs, ${pairs.length} from VitaminC and ANLI`, [
    ['Run', 'Pairs a second', 'Differ alone', 'Ratio', "Labels equal to PyTorch's", 'Largest difference'],
    ...(peer ? [['PyTorch', speed(peer)]] : []),
    [`factmend, ${settings.precision}`, speed(own), own.differAlone, ...(peer ? compare(own, peer) : [])],
  ]);
};

/** Like the peer's, the time covers tokenizing and leaves out loading and a warm-up. */
async function runGraph(settings: ResolvedSettings, pairs: Pair[]): Promise<Run & { differAlone: string }> {
  showStatus('Pairs');
  const encoders = openEncoders(settings);
  try {
    const encoder = await encoders.open(settings.model);
    const labels = readLabels(await readModelConfig(settings.cache, settings.model));
    const score = (pair: Pair) => encoder.encode(pair).then((encoding) => labels.map((label) => encoding[label]));
    await score({ premise: 'warm', hypothesis: 'up' });
    const [ms, probabilities] = await timed(() => Promise.all(pairs.map(score)));

    const again = sample([...pairs.entries()], ALONE);
    let differ = 0;
    for (const [at, pair] of again) if (largestGap(await score(pair), probabilities[at]) > 0) differ++;
    return { seconds: ms / 1000, probabilities, differAlone: `${differ} of ${again.length}` };
  } finally {
    encoders.close();
  }
}

function compare(run: Run, peer: Run): string[] {
  const both = run.probabilities.map((ours, at) => ({ ours, theirs: peer.probabilities[at] ?? [] }));
  const top = (probabilities: number[]) => probabilities.indexOf(Math.max(...probabilities));
  const equal = sumOf(both, ({ ours, theirs }) => top(ours) === top(theirs));
  return [
    `${(peer.seconds / run.seconds).toFixed(1)}x`,
    `${((100 * equal) / both.length).toFixed(1)}%`,
    both.reduce((largest, { ours, theirs }) => Math.max(largest, largestGap(ours, theirs)), 0).toPrecision(2),
  ];
}

function largestGap(ours: number[], theirs: number[] = []): number {
  return Math.max(...ours.map((probability, at) => Math.abs(probability - (theirs[at] ?? 0))));
}
