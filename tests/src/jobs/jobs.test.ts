import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { FactmendError } from '../../../domain/errors.ts';
import { JOB_LIMITS, jobSchema } from '../../../domain/jobs.ts';
import { runKillTrial } from '../../../evals/jobs/kill-trial.ts';
import { POISON } from '../../../evals/jobs/poison.ts';
import { createFactmend } from '../../../src/create-factmend.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { runItem } from '../../../src/jobs/run-item.ts';
import { cancelJob, deleteJob } from '../../../tools/jobs/end-job.ts';
import { createRandom } from '../../../tools/learning/random.ts';
import { scratchHome } from '../../support/chat.ts';
import { openTinyChecker } from '../../support/keyed.ts';
import { serveOnLoopback } from '../../support/loopback.ts';
import { freshDatabase, runSql } from '../../support/postgres.ts';
import { eventually, linesOf, openTestJobs, requestAt } from './open-test-jobs.ts';

const factmend = openTinyChecker();
const scratch = scratchHome();
const freshHome = () => mkdtempSync(join(scratch, 'home-'));
const requests = (count: number) => Array.from({ length: count }, (_, index) => requestAt(index + 2));
const resultOf = (outcome: unknown) =>
  ({ outcome: JSON.stringify(outcome), kind: 'settled', fingerprint: 'f' }) as const;
const LINES = { 'content-type': 'application/x-ndjson' };

/** The library, with what `check` does for Ann replaced. */
const checking = (check) => ({ ...factmend, forTenant: (name) => ({ ...factmend.forTenant(name), check }) });

const BACK_ENDS = {
  SQLite: async () => ({ home: freshHome() }),
  PostgreSQL: async () => ({ databaseUrl: await freshDatabase() }),
};

describe.each(Object.entries(BACK_ENDS))('on %s', (_, prepare) => {
  let place: any;
  beforeAll(async () => {
    place = await prepare();
  });
  const open = (settings?: object, library = factmend) => openTestJobs(library, place, settings);

  test('every request gets its result or its error, in order', async () => {
    const { jobs, post, ask, outcomesOf, errors } = await open();
    const odd = { ...requestAt(3), metadata: 'nul \0, half \ud83d, "$1"' };
    const given = [{ id: 'first', ...requestAt(2) }, odd, { id: [7], txet: '' }, 5, { text: 'It sat.', sources: [] }];
    const response = await post({ task: 'repair', requests: given });
    const job = jobSchema.parse(await response.json());
    expect([response.status, response.headers.get('location')]).toEqual([202, `/v1/jobs/${job.id}`]);
    expect(job).toMatchObject({ status: 'queued', total: 5, done: 0 });
    expect(await ask(`/${job.id}/results`)).toEqual({ results: [], next: 0 });

    jobs.start();
    const outcomes = await outcomesOf(job.id);
    expect(outcomes).toEqual([
      { id: 'first', result: await factmend.repair(requestAt(2)) },
      { id: 2, result: await factmend.repair(odd) },
      { id: [7], error: { code: 'invalid-input', message: expect.stringMatching(/^Record 3: .*txet/) } },
      { id: 4, error: { code: 'invalid-input', message: expect.stringContaining('Not a JSON object') } },
      { id: 5, result: expect.objectContaining({ verdict: 'unchecked' }) },
    ]);
    expect(await ask(`/${job.id}/results?from=1&limit=2`)).toEqual({ results: outcomes.slice(1, 3), next: 3 });
    expect(await ask(`/${job.id}/results?from=3`)).toEqual({ results: outcomes.slice(3), next: null });
    const counts = { done: 5, failed: 2, unchecked: 1, fingerprints: [factmend.fingerprint] };
    expect(await ask(`/${job.id}`)).toMatchObject({ status: 'completed', ...counts });
    expect(errors).toEqual([]);
  });

  test('JSON Lines are read as people save them, and no request names a file', async () => {
    const { jobs, submit, outcomesOf } = await open();
    const text = `\ufeff${JSON.stringify(requestAt(2))}\r\n\r\n{"text":\r\n`;
    const saved = await submit(Buffer.from(text, 'utf16le'), { headers: LINES });
    const picture = JSON.stringify({ text: 'A cat.', images: [import.meta.filename] });
    const screened = await submit(picture, { headers: LINES, query: '?task=screen' });
    jobs.start();
    expect(await outcomesOf(saved.id)).toMatchObject([
      { id: 1, result: await factmend.check(requestAt(2)) },
      { id: 3, error: { code: 'invalid-input' } },
    ]);
    expect(await outcomesOf(screened.id)).toMatchObject([{ error: { message: expect.stringMatching(/file/) } }]);
  });

  test('a key makes one job, however often and whoever else sends it', async () => {
    const { post, ask } = await open();
    const other = await open();
    const keyed = { headers: { 'idempotency-key': 'run 7' } };
    const replies = await Promise.all([post, other.post, post].map((send) => send({ requests: requests(2) }, keyed)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 202]);
    expect((await ask('')).jobs).toHaveLength(1);
    expect((await post({ requests: requests(3) }, keyed)).status).toBe(409);
    expect((await post({ requests: requests(3) }, { ...keyed, as: 'bob' })).status).toBe(202);
  });

  test("a job is its tenant's alone", async () => {
    const { submit, send, ask } = await open();
    const ids: string[] = [];
    for (const _ of [1, 2, 3]) ids.push((await submit({ requests: requests(1) })).id);
    const calls = { '': ['GET', 'DELETE'], '/results': ['GET'], '/cancel': ['POST'] };
    for (const [path, methods] of Object.entries(calls))
      for (const method of methods) expect((await send(`/${ids[0]}${path}`, { method, as: 'bob' })).status).toBe(404);
    expect(await ask('', { as: 'bob' })).toEqual({ jobs: [], next: null });

    const first = await ask('?limit=2');
    const second = await ask(`?limit=2&before=${first.next}`);
    expect([...first.jobs, ...second.jobs].map(({ id }) => id)).toEqual(ids.sort().reverse());
    expect(second).toMatchObject({ jobs: [{ status: 'queued' }], next: null });
  });

  test('what may wait is limited for each tenant', async () => {
    const { jobs, post, submit, send } = await open({ jobBacklog: 3 });
    const { id } = await submit({ requests: requests(2) });
    const full = await post({ requests: requests(2) });
    expect([full.status, full.headers.has('retry-after')]).toEqual([429, true]);
    expect((await post({ requests: requests(4) }, { as: 'bob' })).status).toBe(413);
    expect((await post({ requests: requests(3) }, { as: 'bob' })).status).toBe(202);
    await send(`/${id}/cancel`, { method: 'POST' });
    expect(await jobs.countWaiting()).toBe(3);
    expect((await post({ requests: requests(3) })).status).toBe(202);
  });

  test("a small job waits neither for a large one nor for another tenant's many", async () => {
    const { submit, take } = await open();
    await submit({ requests: requests(120) });
    for (let count = 0; count < 12; count++) await submit({ requests: requests(1) });
    const small = await submit({ requests: requests(2) }, { as: 'bob' });
    expect((await take(7)).filter(({ job }) => job === small.id)).toHaveLength(2);
  });

  test('a cancel keeps what is done, and stops what is running', async () => {
    const calls: any[] = [];
    const stuck = checking((request, options) =>
      request.metadata ? new Promise(() => calls.push(options)) : factmend.check(request),
    );
    const { jobs, submit, ask, outcomesOf } = await open({}, stuck);
    const { id } = await submit({
      requests: [requestAt(2), { ...requestAt(3), id: 'slow', metadata: 1 }, requestAt(4)],
    });
    jobs.start();
    await eventually(async () => expect(await ask(`/${id}`)).toMatchObject({ status: 'running', done: 2 }));
    expect(await ask(`/${id}/results`)).toMatchObject({ results: [{ id: 1 }], next: 1 });
    expect(await ask(`/${id}/cancel`, { method: 'POST' })).toMatchObject({ status: 'cancelled', done: 2 });
    expect(await outcomesOf(id)).toMatchObject([
      { result: {} },
      { id: 'slow', error: { code: 'cancelled' } },
      { result: {} },
    ]);
    await eventually(() => expect(calls).toMatchObject([{ background: true, signal: { aborted: true } }]));
  });

  test('a job of many slices is cancelled and deleted whole', async () => {
    const { submit, send, outcomesOf, take, queue, database } = await open();
    const { id } = await submit({ requests: requests(120) });
    await take(1, (item) => queue.finish(item, resultOf({ id: 1 })));
    await send(`/${id}/cancel`, { method: 'POST' });
    const outcomes = await outcomesOf(id);
    expect(outcomes.map(({ id }) => id)).toEqual(requests(120).map((_, at) => at + 1));
    expect(outcomes.filter(({ error }) => error?.code === 'cancelled')).toHaveLength(119);
    expect(await database.all('SELECT place FROM job_requests WHERE job = $1', id)).toEqual([]);
    await send(`/${id}`, { method: 'DELETE' });
    expect(await database.all('SELECT place FROM job_results WHERE job = $1', id)).toEqual([]);
  });

  test('a cancel or a delete that is cut short leaves no job hanging, or back in sight', async () => {
    const { submit, send, ask, queue, database } = await open();
    const dying = (after: number) => ({
      ...database,
      transaction: (work) => (after-- ? database.transaction(work) : Promise.reject(new Error('Killed'))),
    });
    const cancelled = await submit({ requests: requests(101) });
    await expect(cancelJob(dying(1) as any, cancelled)).rejects.toThrow('Killed');
    await queue.finish({ job: cancelled.id, position: 100 } as any, resultOf({}));
    expect(await ask(`/${cancelled.id}`)).toMatchObject({ status: 'cancelled', done: 1 });

    const deleted = await submit({ requests: requests(2) });
    await expect(deleteJob(dying(0) as any, deleted)).rejects.toThrow('Killed');
    await queue.finish({ job: deleted.id, position: 0 } as any, resultOf({}));
    expect((await send(`/${deleted.id}`)).status).toBe(404);
    await queue.sweep();
    expect(await database.all('SELECT place FROM job_results WHERE job = $1', deleted.id)).toEqual([]);
  });

  test('a worker that stops gives back what it holds, and says so to a stream', async () => {
    const first = await open(
      {},
      checking(() => new Promise(() => {})),
    );
    const { id } = await first.submit({ requests: requests(1) });
    first.jobs.start();
    await eventually(async () => expect(await first.ask(`/${id}`)).toMatchObject({ status: 'running' }));
    const stream = await first.follow(id);
    await first.jobs.stop(0);
    expect(await linesOf(stream)).toMatchObject([{ error: { message: expect.stringContaining('from=0') } }]);
    expect(await first.take(1)).toMatchObject([{ job: id, deaths: 0, failures: 0 }]);
  });

  test('a worker that was taken for dead gives no second result, and its setup shows', async () => {
    const { submit, take, loseWorkers, queue, ask } = await open();
    const { id } = await submit({ requests: requests(2) });
    const stale = await take(2);
    expect(await loseWorkers()).toBe(2);
    const fresh = (await take(2)).sort((a, b) => a.position - b.position);
    expect(fresh).toMatchObject([{ deaths: 1 }, { deaths: 1 }]);
    expect(await queue.finish(fresh[0], resultOf('fresh'))).toBe(true);
    expect(await queue.finish(stale[0], resultOf('stale'))).toBe(false);
    const race = [stale[1], fresh[1]].map((item) => queue.finish(item, { ...resultOf('either'), fingerprint: 'g' }));
    expect((await Promise.all(race)).sort()).toEqual([false, true]);
    expect(await ask(`/${id}/results`)).toEqual({ results: ['fresh', 'either'], next: null });
    expect(await ask(`/${id}`)).toMatchObject({ done: 2, fingerprints: ['f', 'g'] });
  });

  test('a failure that passes is not kept, and one that lasts is', async () => {
    const tries = { brief: 0, lasting: 0, broken: 0 };
    const flaky = checking(async (request) => {
      const count = ++tries[request.metadata];
      if (request.metadata === 'broken') throw new TypeError(request.text);
      if (request.metadata === 'lasting') throw new FactmendError('model-unavailable', 'Gone.');
      const report = await factmend.check(request);
      return count > 1 ? report : { ...report, claims: [{ verdict: 'unchecked', reason: 'The model is away.' }] };
    });
    const { jobs, submit, outcomesOf, errors } = await open({ jobRetries: 1 }, flaky);
    const given = Object.keys(tries).map((metadata) => ({ ...requestAt(2), metadata }));
    const { id } = await submit({ requests: given });
    jobs.start();
    expect(await outcomesOf(id)).toMatchObject([
      { result: await factmend.check(given[0]) },
      { error: { code: 'model-unavailable' } },
      { error: { code: 'internal', message: expect.not.stringContaining('cat') } },
    ]);
    expect(tries).toEqual({ brief: 2, lasting: 2, broken: 2 });
    expect(errors).toMatchObject([{ error: 'TypeError' }, { error: 'TypeError' }]);
    expect(JSON.stringify(errors)).not.toContain('mats');
  });

  test('a job expires', async () => {
    const { submit, send, queue, database } = await open({ jobHours: 2 });
    const { id, createdAt, expiresAt } = await submit({ requests: requests(1) });
    expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 3_600_000).toBeCloseTo(2);
    await queue.sweep();
    expect((await send(`/${id}`)).status).toBe(200);
    await database.run('UPDATE jobs SET expires = created - 1');
    expect((await send(`/${id}`)).status).toBe(404);
    await queue.sweep();
    expect(await database.all('SELECT job FROM job_requests')).toEqual([]);
  });
});

test('work goes on after PostgreSQL drops every connection', async () => {
  const databaseUrl = await freshDatabase();
  const others = 'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
  const cutting = checking(async (request) => {
    if (request.metadata) await runSql(databaseUrl, `SELECT pg_terminate_backend(pid) ${others}`);
    return factmend.check(request);
  });
  const { jobs, submit, ask } = await openTestJobs(cutting, { databaseUrl });
  const { id } = await submit({
    requests: requests(20).map((request, index) => ({ ...request, metadata: index % 7 === 3 })),
  });
  jobs.start();
  await eventually(async () => expect(await ask(`/${id}`)).toMatchObject({ done: 20, failed: 0, unchecked: 0 }));
});

test.concurrent.each(Object.entries(BACK_ENDS))(
  'on %s, each job has one result after a SIGKILL',
  async (_, prepare) => {
    const { databaseUrl }: any = await prepare();
    const cluster = databaseUrl && { databaseUrl, workers: 1 };
    const found = await runKillTrial({ model: factmend.settings.model, jobs: 24, kills: 1, cluster });
    expect(found).toMatchObject({ stored: 24, doneOnce: 24, exact: 24, unchecked: 0, deaths: 1, logHoldsText: false });
    expect(new Set(found.exitCodes)).toEqual(new Set([0]));
  },
);

const openSqlite = (settings?: object, library = factmend, home = freshHome()) =>
  openTestJobs(library, { home }, settings);

test('of two requests that have seen many workers die, only the one that kills them fails', async () => {
  const { jobs, submit, take, loseWorkers, outcomesOf } = await openSqlite({ jobRetries: 0 });
  const { id } = await submit({ requests: [POISON.request, requestAt(2)] });
  for (let deaths = 0; deaths < 9; deaths++) await take(2).then(loseWorkers);
  vi.stubEnv('NODE_OPTIONS', POISON.env.NODE_OPTIONS);
  onTestFinished(() => void vi.unstubAllEnvs());
  jobs.start();
  expect(await outcomesOf(id)).toEqual([
    { id: 1, error: { code: 'crashed', message: expect.stringContaining('SIGKILL') } },
    { id: 2, result: await factmend.check(requestAt(2)) },
  ]);
});

test("a job uses its tenant's stores, and searches outside only when told to", async () => {
  const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
  const library = createFactmend({
    ...factmend.settings,
    evidence: ['wikipedia'],
    wikipediaUrl: `${wiki.url}/api.php`,
  });
  onTestFinished(library.close);
  await library
    .forTenant('ann')
    .corpus.put({ name: 'cats.txt', bytes: Buffer.from('The cat of Kestrany sat on a mat.') });
  const { jobs, submit, outcomesOf } = await openSqlite({ jobRetries: 0 }, library);
  jobs.start();
  const bare = { text: 'The cat of Kestrany sat on a mat.' };
  const run = async (job: object, as?: string) => (await outcomesOf((await submit(job, { as })).id, as))[0].result;
  expect((await run({ requests: [bare] })).verdict).not.toBe('unchecked');
  expect((await run({ requests: [bare] }, 'bob')).claims[0].reason).toContain('the corpus is empty');
  await run({ evidence: ['wikipedia'], requests: [requestAt(2)] });
  expect(wiki.requests).toEqual([]);
  await run({ evidence: ['wikipedia'], requests: [bare] });
  expect(wiki.requests).not.toEqual([]);
});

test('a request for evidence that is not there is not tried again', async () => {
  const home = freshHome();
  const library = createFactmend({ ...factmend.settings, home });
  onTestFinished(library.close);
  await library.corpus.put({ name: 'cats.txt', bytes: Buffer.from('The cat sat.') });
  async function mayPass(fields: object) {
    const line = { number: 1, text: JSON.stringify({ text: 'The cat sat on a mat.', ...fields }) };
    const attempt = await runItem(library, { task: 'check', tenant: 'ann', line } as any, { onError() {} });
    expect(attempt.kind).toBe('unchecked');
    return attempt.mayPass;
  }
  expect(await mayPass({ collections: ['hr'], evidence: ['corpus', 'graph'] })).toBe(false);
  expect(await mayPass({ collections: ['hr'], evidence: ['corpus', 'retriever'] })).toBe(true);
});

test('deleted text is nowhere in the SQLite files', async () => {
  const home = freshHome();
  const { submit, send, take, queue } = await openSqlite({}, factmend, home);
  const random = createRandom(7);
  const secret = (job: number) => `<secret ${job}>`.repeat(1 + Math.floor(random() ** 3 * 300));
  const ids: string[] = [];
  for (let job = 0; job < 8; job++) {
    const requests = Array.from({ length: 25 }, () => ({ id: `<secret ${job}>`, text: secret(job) }));
    ids.push((await submit({ requests })).id);
  }
  await take(120, (item) => queue.finish(item, resultOf(secret(ids.indexOf(item.job)))));
  const onDisk = () =>
    Buffer.concat(readdirSync(join(home, 'jobs')).map((name) => readFileSync(join(home, 'jobs', name))));
  for (const job of [3, 0, 6, 1, 7, 4, 2, 5]) {
    expect(onDisk().includes(`<secret ${job}>`)).toBe(true);
    expect((await send(`/${ids[job]}`, { method: 'DELETE' })).status).toBe(204);
    expect(onDisk().includes(`<secret ${job}>`)).toBe(false);
  }
});

test("a tenant's open streams are limited", async () => {
  const { submit, follow } = await openSqlite();
  const { id } = await submit({ requests: requests(1) });
  const open = await Promise.all(Array.from({ length: JOB_LIMITS.streams }, () => follow(id)));
  expect((await follow(id)).status).toBe(503);
  await Promise.all(open.map(({ body }) => body?.cancel()));
  await eventually(async () => expect((await follow(id)).status).toBe(200));
});

test('a job that is wrong as a whole is refused, with the cause', async () => {
  const { post, send } = await openSqlite();
  const deep = `{"requests": [{"id": ${'['.repeat(500)}${']'.repeat(500)}}]}`;
  const refusals: [Promise<Response> | Response, number, string][] = [
    [post({ requests: [] }), 400, 'empty'],
    [post('\n\n', { headers: LINES }), 400, 'empty'],
    [post(requestAt(2)), 400, 'unknown field "text"'],
    [post('null'), 400, 'requests'],
    [post({ task: 'chek', requests: [{}] }), 400, 'task'],
    [post({ task: 'match', evidence: ['corpus'], requests: [{}] }), 400, 'takes no evidence'],
    [post('{}', { headers: LINES, query: '?evidense=web' }), 400, 'evidense'],
    [post('{}\n'.repeat(JOB_LIMITS.requests + 1), { headers: LINES }), 413, 'at most 10000'],
    [post('{}', { headers: { 'content-type': 'text/plain' } }), 415, 'JSON Lines'],
    [post(deep), 413, 'nested'],
    [send('?limit=0'), 400, 'limit'],
    [send('/%00'), 404, 'no such job'],
  ];
  for (const [sent, status, cause] of refusals) {
    const response = await sent;
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
  }
});

test('the routes are described where there is a store, and absent where there is none', async () => {
  const { paths }: any = await (await (await openSqlite()).app.request('/openapi.json')).json();
  expect(Object.keys(paths['/v1/jobs/{id}'])).toEqual(['get', 'delete']);
  const [, from] = paths['/v1/jobs/{id}/results'].get.parameters;
  expect(from).toMatchObject({ name: 'from', required: false, schema: { type: 'integer', minimum: 0, default: 0 } });
  expect(paths['/v1/jobs'].post.responses).toHaveProperty('202');
  expect((await createApp(factmend).request('/v1/jobs')).status).toBe(404);
});
