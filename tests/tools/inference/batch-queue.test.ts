import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBatchQueue } from '../../../tools/inference/batch-queue.ts';
import { asCaller } from '../../../tools/inference/caller.ts';

function openQueue(size = 1) {
  const batches: string[][] = [];
  const enqueue = createBatchQueue<string, string>(
    (job) => ({ group: String(job.length), size }),
    async (jobs) => {
      batches.push(jobs);
      return jobs.map((job) => job.toUpperCase());
    },
  );
  const ask = (caller: object, jobs: Iterable<string>) => asCaller(caller, () => Promise.all([...jobs].map(enqueue)));
  return { ask, batches, order: () => batches.flat().join('') };
}

test('callers take turns, however much each has waiting', async () => {
  const { ask, order } = openQueue();
  await Promise.all([ask({}, 'aaaaa'), ask({}, 'bb')]);
  expect(order()).toBe('ababaaa');
});

test('the background gets a tenth of the turns while others wait, and all of them after', async () => {
  const { ask, order } = openQueue();
  await Promise.all([ask({ background: true }, 'b'.repeat(20)), ask({}, 'a'.repeat(27))]);
  expect(order().slice(0, 30).replaceAll('a', '')).toBe('bbb');
  expect(order()).toHaveLength(47);
});

test('what an aborted caller left waiting is never run', async () => {
  const { ask, order } = openQueue();
  const leaving = new AbortController();
  const left = ask(leaving, 'aaaaaa').catch((error) => error.name);
  await ask({}, 'b');
  leaving.abort();
  expect([await left, order()]).toEqual(['AbortError', 'ab']);
});

test('every job gets its own result, in a batch of its group', async () => {
  const callers = fc.array(fc.tuple(fc.boolean(), fc.array(fc.stringMatching(/^[a-z]{1,3}$/))));
  const property = fc.asyncProperty(callers, fc.integer({ min: 1, max: 4 }), async (all, size) => {
    const { ask, batches } = openQueue(size);
    const results = await Promise.all(all.map(([background, jobs]) => ask({ background }, jobs)));
    expect(results).toEqual(all.map(([, jobs]) => jobs.map((job) => job.toUpperCase())));
    for (const batch of batches) {
      expect([batch.length <= size, new Set(batch.map(({ length }) => length)).size]).toEqual([true, 1]);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('several batches are under way at once, and no more than allowed', async () => {
  let [running, most] = [0, 0];
  const run = async (jobs: number[]) => {
    most = Math.max(most, ++running);
    for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
    running--;
    return jobs;
  };
  const jobs = [1, 2, 3, 4, 5, 6, 7];
  expect(await Promise.all(jobs.map(createBatchQueue(() => ({ group: '', size: 1 }), run, 3)))).toEqual(jobs);
  expect(most).toBe(3);
});

test("a caller's most urgent jobs go first, but take no turn from another caller", async () => {
  const order: string[] = [];
  const enqueue = createBatchQueue<string, number>(
    (job) => ({ group: job, size: 1, urgency: job.length }),
    async (jobs) => [order.push(...jobs)],
  );
  const ask = (jobs: string[]) => asCaller({}, () => Promise.all(jobs.map(enqueue)));
  await Promise.all([ask(['a', 'aaa', 'aa']), ask(['b'])]);
  expect(order).toEqual(['aaa', 'b', 'aa', 'a']);
});
