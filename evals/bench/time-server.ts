import pLimit from 'p-limit';
import { count, megabytes, showStatus } from '../../src/cli/terminal.ts';
import { sumOf } from '../../tools/lists/sums.ts';
import { withFolder } from '../run/scratch.ts';
import { quantile, renderTime, timed } from '../run/timing.ts';
import { type Answer, chooseAnswers, SHORT_ANSWER } from './inputs.ts';
import { type Part, renderSection } from './part.ts';
import { type PeerRun, runPeer } from './peer.ts';
import { requireDone, type Server, withServer } from './product.ts';
import { type Peak, watchMemory } from './watch-memory.ts';

/** Whole default checks over HTTP against the peer on the same answers, and the server's memory under that load. */
export const timeServer: Part = async (flags) => {
  const { inFlight } = flags;
  const answers = chooseAnswers(flags.data, flags.answers);
  const few = answers.slice(0, flags.chunks);
  const onePass = await runPeer(flags, 'one-pass', answers);

  const alone = await withWarmServer((server) => send(server, 'check', answers, 1));
  const { together, peaks } = await withWarmServer(async (server) => {
    const memory = watchMemory(server.pid);
    const together = await send(server, 'check', answers, inFlight);
    const checking = memory?.peak();
    await send(server, 'repair', few, inFlight);
    const peaks = {
      [count(answers.length, 'check')]: checking,
      [`Then ${count(few.length, 'repair')}`]: memory?.peak(),
    };
    memory?.stop();
    return { together, peaks };
  });
  const fewTogether = await withWarmServer((server) => send(server, 'check', few, inFlight));
  const chunks = await runPeer(flags, 'chunks', few);

  const row = (mode: string, peer: PeerRun | undefined, size: number, sent: string, ms: number) => [
    `\`${mode}\``,
    String(size),
    sent,
    peer ? renderTime((1000 * peer.seconds) / size) : '',
    renderTime(ms / size),
    peer ? `${((1000 * peer.seconds) / ms).toFixed(1)}x` : '',
  ];
  const fewAlone = sumOf(alone.each.slice(0, few.length), (ms) => ms);
  const [median, slow] = [0.5, 0.9].map((share) => renderTime(quantile(alone.each, share)));
  return [
    renderSection('A whole check over HTTP, against PyTorch', [
      ['Peer', 'Answers', 'Requests', 'Peer, an answer', 'factmend, an answer', 'Ratio'],
      row('one-pass', onePass, answers.length, 'One at a time', alone.all),
      row('one-pass', onePass, answers.length, `${inFlight} in flight`, together.all),
      row('chunks', chunks, few.length, 'One at a time', fewAlone),
      row('chunks', chunks, few.length, `${inFlight} in flight`, fewTogether.all),
    ]),
    `One at a time, the median is ${median} and the 90th percentile ${slow}.\n`,
    renderSection(`Peak memory of the server's processes, ${inFlight} requests in flight`, [
      ['Load', 'Shared pages counted in each process', 'Shared pages divided'],
      ...Object.entries(peaks).map(([load, peak]) => [load, ...renderPeak(peak)]),
    ]),
  ].join('\n');
};

function withWarmServer<Result>(work: (server: Server) => Promise<Result>): Promise<Result> {
  return withFolder((home) =>
    withServer(home, [], async (server) => {
      await send(server, 'check', [SHORT_ANSWER], 1);
      return work(server);
    }),
  );
}

async function send(server: Server, task: 'check' | 'repair', answers: Answer[], inFlight: number) {
  showStatus(`${task} over HTTP, ${inFlight} in flight`);
  const timeOne = async (answer: Answer) =>
    (await timed(async () => requireDone(await (await server.post(`/v1/${task}`, answer)).json())))[0];
  const [all, each] = await timed(() => pLimit(inFlight).map(answers, timeOne));
  return { all, each };
}

function renderPeak(peak: Peak | undefined): string[] {
  return peak ? [peak.resident, peak.proportional].map(megabytes) : ['Measured on Linux only'];
}
