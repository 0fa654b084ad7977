import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf } from '../../domain/errors.ts';
import { createRandom } from '../../tools/learning/random.ts';
import { meanOf } from '../../tools/lists/sums.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { quantile } from '../run/timing.ts';
import { openCalls } from './calls.ts';
import { type Call, type Watched, withWatchedServer } from './watch-server.ts';

const OVERLOAD = 2;
const LEAVING_SHARE = 0.1;
const LEAVE_WITHIN_MS = 5000;
const CAPACITY_IN_FLIGHT = 4;

const whole = (value: number | null) => Math.round(value ?? 0);

function describeWatch({ probes, memory }: Watched, from: number, to: number): string[] {
  const during = memory.filter(({ at }) => at >= from && at <= to);
  const total = ({ server, models }: (typeof memory)[number]) => server + models;
  const quarters = [0, 1, 2, 3].map((at) => during.slice((at * during.length) / 4, ((at + 1) * during.length) / 4));
  const peak = (of: typeof total) => whole(Math.max(...during.map(of)));
  const times = probes.filter(({ at }) => at >= from).map(({ ms }) => ms);
  return [
    `  Memory of all processes, mean of each quarter: ${quarters.map((part) => whole(meanOf(part, total))).join(', ')} MB`,
    `  Peak ${peak(total)} MB; of the server ${peak(({ server }) => server)}, of inference ${peak(({ models }) => models)}`,
    `  /health, ${times.length} times: ${probes.filter(({ isOk }) => !isOk).length} failed, 99th percentile ${whole(quantile(times, 0.99))} ms, worst ${whole(quantile(times, 1))} ms`,
  ];
}

/** Offers a real server twice what it can do. */
export function planSoak({ data, minutes, limit = 60 }: EvalFlags): Job {
  const calls = openCalls(data);
  // Of thirty, one is a long answer and one has 5 MB of sources; one in four is a repair.
  const pool = Array.from({ length: limit }, (_, at) => {
    const task = at % 4 === 3 ? 'repair' : 'check';
    return at % 30 === 14 ? calls.long(task, 8000) : at % 30 === 29 ? calls.long(task, 1, 5e6) : calls.short(task);
  });

  return ({ settings }) =>
    withWatchedServer(settings, async (server) => {
      const alone = new Map<Call, string>();
      for (const call of pool) alone.set(call, (await server.post(call)).text);
      const measuring = performance.now();
      await pLimit(CAPACITY_IN_FLIGHT).map(pool, (call) => server.post(call));
      const capacity = (1000 * pool.length) / (performance.now() - measuring);

      const outcomes: Record<string, number> = {};
      const seconds: number[] = [];
      let unequal = 0;
      async function offer(call: Call, leaving: AbortSignal | null): Promise<void> {
        const outcome = await server.post(call, leaving).then(
          (reply) => {
            if (reply.status !== 200) return `${reply.status}${reply.hasRetryAfter ? ' with Retry-After' : ''}`;
            seconds.push(reply.seconds);
            if (reply.text !== alone.get(call)) unequal++;
            return '200';
          },
          (error) => (leaving?.aborted ? 'left early' : `broken (${messageOf(error.cause ?? error)})`),
        );
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      }

      const random = createRandom(2);
      const pause = () => (-1000 * Math.log(1 - random())) / (OVERLOAD * capacity);
      const offered: Promise<void>[] = [];
      const from = performance.now();
      const to = from + minutes * 60_000;
      // Arrivals are a Poisson process, and never wait for an answer.
      for (let due = from; due < to; due += pause()) {
        await sleep(Math.max(0, due - performance.now()));
        const leaving = random() < LEAVING_SHARE ? AbortSignal.timeout(whole(random() * LEAVE_WITHIN_MS)) : null;
        offered.push(offer(pool[whole(random() * pool.length - 0.5)] as Call, leaving));
      }
      await Promise.all(offered);
      await sleep(500);
      const stuck = /^factmend_queue_requests (\d+)/m.exec(await server.metrics())?.[1];

      const lines = [
        `soak, ${minutes} min at ${OVERLOAD} times a capacity of ${capacity.toFixed(2)} requests a second, from a pool of ${pool.length}`,
        `  ${offered.length} offered: ${Object.entries(outcomes)
          .map(([name, count]) => `${name}: ${count}`)
          .join(', ')}; ${stuck} still queued at the end`,
        `  Reports equal to those made alone: ${seconds.length - unequal} of ${seconds.length}; median ${whole(quantile(seconds, 0.5))} s, slowest ${whole(quantile(seconds, 1))} s`,
        ...describeWatch(server, from, to),
      ];
      const { memory, probes } = server;
      return { text: `${lines.join('\n')}\n`, saved: { capacity, outcomes, unequal, seconds, memory, probes } };
    });
}

/** One request at the stated limits, and short ones beside it. `--limit` is the answer's length. */
export function planLargest({ data, limit = 100_000 }: EvalFlags): Job {
  const calls = openCalls(data);
  const [short, largest] = [calls.short('check'), calls.long('repair', limit, 5e6)];

  return ({ settings }) =>
    withWatchedServer(settings, async (server) => {
      await server.post(short);
      const alone = await server.post(short);
      const from = performance.now();
      const repairing = server.post(largest);
      const beside: number[] = [];
      for (let pause = 500; !(await Promise.race([repairing, sleep(pause)])); pause = 20_000) {
        beside.push((await server.post(short)).seconds);
      }
      const { status, seconds } = await repairing;
      const lines = [
        `largest, a repair of ${limit} characters on 5 MB of sources: status ${status} after ${whole(seconds)} s`,
        `  A short check takes ${alone.seconds.toFixed(1)} s alone; beside it, in turn: ${beside.map((one) => one.toFixed(1)).join(', ')} s`,
        ...describeWatch(server, from, performance.now()),
      ];
      return { text: `${lines.join('\n')}\n`, saved: { status, seconds, beside, memory: server.memory } };
    });
}
