import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Job } from '../../domain/jobs.ts';
import { freePort } from '../../scripts/free-port.ts';
import { createFactmend } from '../../src/create-factmend.ts';
import { variableOf } from '../../src/parse-setting.ts';
import { mapFew } from '../../src/run-requests.ts';
import { createRandom } from '../../tools/learning/random.ts';
import { withFolder } from '../run/scratch.ts';
import { type Kept, keepRunning } from './keep-running.ts';
import { POISON } from './poison.ts';

export interface KillTrial {
  /** The folder of a small model. */
  model: string;
  jobs: number;
  kills: number;
  /** With it, `workers` work and are killed in turn. Without, the server works on SQLite, and is killed. */
  cluster?: { databaseUrl: string; workers: number } | undefined;
  /** Whether one more job kills whoever works on it. */
  poison?: boolean;
}

/** In every request, and so in no log. */
const WORD = 'Quillfeather';
const SUBMITTERS = 8;
/** Of no progress at all, after which jobs count as lost. */
const PATIENCE_MS = 120_000;

const requestAt = (index: number) => ({
  text: `The cat of ${WORD} sat on ${index + 2} mats. The dog ran far away.`,
  sources: [`The cat of ${WORD} sat on ${index + 2 + (index % 3)} mats.`, 'The dog ran far away.'],
  metadata: index,
});

/** Submits jobs of one request each in waves, and kills a process in the midst of each wave. */
export const runKillTrial = (trial: KillTrial) => withFolder((home) => runIn(home, trial));

async function runIn(home: string, { model, jobs, kills, cluster, poison }: KillTrial) {
  const settings = { model, home, threads: 1, resultCache: false, manipulation: false };
  const variables = Object.entries({ ...settings, databaseUrl: cluster?.databaseUrl ?? '', jobRetries: 1 });
  const env = {
    ...process.env,
    ...Object.fromEntries(variables.map(([name, value]) => [variableOf(name), String(value)])),
    ...(poison && POISON.env),
  };
  const alone = createFactmend(settings);
  await alone.models.pull();

  const port = await freePort();
  const server = keepRunning(['serve', '--port', String(port), ...(cluster ? ['--no-work-jobs'] : [])], env);
  const workers = Array.from({ length: cluster?.workers ?? 0 }, () => keepRunning(['worker'], env));
  const everyone = [server, ...workers];
  const victims = cluster ? workers : [server];

  /** Like any client of a server that may be down, it asks again. */
  async function call<Reply>(path: string, init?: RequestInit): Promise<Reply> {
    for (; ; await setTimeout(100)) {
      const reply = await fetch(`http://127.0.0.1:${port}/v1/jobs${path}`, init)
        .then(async (response) => ({ ok: response.ok, body: await response.text() }))
        .catch(() => undefined);
      if (reply?.ok) return JSON.parse(reply.body);
      if (reply) throw new Error(reply.body);
      await server.ready();
    }
  }
  const submit = (key: string, request: object) =>
    call<Job>('', {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': key },
      body: JSON.stringify({ requests: [request] }),
    });
  async function resultsOf({ id }: Job, patienceMs = PATIENCE_MS) {
    for (const giveUp = Date.now() + patienceMs; ; await setTimeout(50)) {
      const page = await call<{ results: { error?: { code: string } }[]; next: number | null }>(`/${id}/results`);
      if (page.next === null || Date.now() > giveUp) return page.results;
    }
  }

  try {
    await Promise.all(everyone.map(({ ready }) => ready()));
    const random = createRandom(1);
    const few = pLimit(SUBMITTERS);
    const submitted: Job[] = [];
    for (let wave = 0; wave < kills; wave++) {
      const victim = victims[wave % victims.length] as Kept;
      await victim.ready();
      const [start, end] = [wave, wave + 1].map((count) => Math.round((jobs * count) / kills)) as [number, number];
      const sent = Array.from({ length: end - start }, (_, at) => few(submit, `${start + at}`, requestAt(start + at)));
      // Once a job in the wave's first half has its result, the victim is at work on later ones.
      await resultsOf(await (sent[Math.floor((random() * sent.length) / 2)] as Promise<Job>));
      await victim.kill();
      submitted.push(...(await Promise.all(sent)));
    }

    const poisoned = poison && (await submit('poison', POISON.request));
    const expected = await mapFew([...submitted.keys()], (index) => alone.check(requestAt(index)), {});
    let exact = 0;
    for (const [index, job] of submitted.entries()) {
      const wanted = JSON.parse(JSON.stringify([{ id: 1, result: expected[index] }]));
      const found = await resultsOf(job);
      if (!found.length) break;
      exact += Number(isDeepStrictEqual(found, wanted));
    }
    const poisonError = poisoned ? (await resultsOf(poisoned))[0]?.error?.code : undefined;

    const listed: Job[] = [];
    for (let query: string | undefined = ''; query !== undefined; ) {
      const page: { jobs: Job[]; next: string | null } = await call(`?limit=200${query}`);
      listed.push(...page.jobs.filter(({ id }) => !poisoned || id !== poisoned.id));
      query = page.next ? `&before=${page.next}` : undefined;
    }

    await Promise.all(everyone.map(({ ready }) => ready()));
    const exitCodes = await Promise.all(everyone.map(({ stop }) => stop('SIGTERM')));
    const log = everyone.map(({ state }) => state.log).join('');
    return {
      stored: listed.length,
      /** Jobs that were counted done once, and only once. */
      doneOnce: listed.filter(({ status, done }) => status === 'completed' && done === 1).length,
      /** Jobs with one result, which equals the report made alone. */
      exact,
      unchecked: expected.filter(({ verdict }) => verdict === 'unchecked').length,
      deaths: victims.reduce((sum, { state }) => sum + state.deaths, 0),
      interrupted: [...log.matchAll(/"takenBack":(\d+)/g)].reduce((sum, [, count]) => sum + Number(count), 0),
      poisonError,
      logHoldsText: log.includes(WORD),
      exitCodes,
    };
  } finally {
    await Promise.all([alone.close(), ...everyone.map(({ stop }) => stop('SIGKILL'))]);
  }
}
