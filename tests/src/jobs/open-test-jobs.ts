import { onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { jobSettings } from '../../../domain/jobs.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { openJobDatabase, openJobs } from '../../../src/jobs/open-jobs.ts';
import { createJobQueue } from '../../../tools/jobs/job-queue.ts';
import { API_KEYS, KEYS } from '../../support/keyed.ts';

export const requestAt = (count: number) => ({
  text: `The cat sat on ${count} mats.`,
  sources: ['The cat sat on a mat.'],
});
export const eventually = <Result>(check: () => Result) => vi.waitFor(check, { timeout: 100_000, interval: 50 });

/** A server's jobs, with Ann as its caller. No worker runs until `jobs.start`. Her jobs go with the test. */
export async function openTestJobs(library, place: { databaseUrl: string } | { home: string }, settings = {}) {
  const factmend = { ...library, settings: { ...library.settings, ...place } };
  const errors: unknown[] = [];
  const log = (level, event, fields) => level === 'error' && errors.push({ event, ...fields });
  const jobs = await openJobs(factmend, z.object(jobSettings).parse(settings), log);
  const database = await openJobDatabase(factmend.settings, (error) => errors.push(error));
  const app = createApp(factmend, { jobs, apiKeys: API_KEYS });
  onTestFinished(async () => {
    await jobs.stop(0);
    for (const name of Object.keys(KEYS))
      for (const { id } of await jobs.list(name, { limit: 1000 })) await jobs.delete(name, id);
    await Promise.all([jobs.close(), database.close()]);
  });

  const send = (path: string, { as = 'ann', headers = {}, ...init }: any = {}) =>
    app.request(`/v1/jobs${path}`, { ...init, headers: { authorization: `Bearer ${KEYS[as]}`, ...headers } });
  const ask = async (path: string, init?: object): Promise<any> => (await send(path, init)).json();
  const post = (body: unknown, { headers = {}, query = '', as = 'ann' } = {}) =>
    send(query, {
      as,
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body),
    });
  const submit = async (...given: Parameters<typeof post>): Promise<any> => (await post(...given)).json();
  const follow = (id: string, as = 'ann') =>
    send(`/${id}/results`, { as, headers: { accept: 'application/x-ndjson' } });
  const outcomesOf = async (id: string, as?: string) => linesOf(await follow(id, as));

  const queue = createJobQueue(database);
  /** Takes items as a worker would, one at a time, and does with each only what `work` does. */
  async function take(count: number, work: (item: any) => unknown = () => {}) {
    const [items, enough] = [[] as any[], new AbortController()];
    const onItem = async (item) => {
      if (items.push(item) === count) enough.abort();
      await work(item);
    };
    await queue.consume(1, onItem, enough.signal);
    return items;
  }
  /** As when their workers have been silent for too long. */
  const loseWorkers = () => database.run('UPDATE job_items SET lease = 0').then(queue.sweep);

  return { app, jobs, database, queue, errors, send, ask, post, submit, follow, outcomesOf, take, loseWorkers };
}

export const linesOf = async (response: Response) =>
  (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
