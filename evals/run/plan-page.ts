import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { createApp } from '../../src/http/create-app.ts';
import { ownData } from '../paths.ts';
import { readRecords } from '../sets/read-records.ts';
import type { Job } from './job.ts';
import { quantile } from './timing.ts';

const WORDS = 5000;
const KEY_MS = 150;

/** Runs in the page: the time from each key to the frame after it, and the tasks that held the page up. */
const WATCH = `window.timings = { keys: [], tasks: [0] };
  addEventListener('keydown', ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => timings.keys.push(performance.now() - timeStamp))), true);
  new PerformanceObserver((list) => timings.tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });`;

/** Types into a long draft in Chromium for as long as the model is checking it. */
export function planPage(): Job {
  const drafts = readRecords<{ request: { text: string } }>(ownData('drafts.jsonl'));
  const more = readRecords<{ request: { text: string } }>(ownData('held-out-drafts.jsonl'));
  const all = [...drafts, ...more].map(({ request }) => request.text).join('\n\n');
  const source = new RegExp(`^(?:\\S+\\s+){${WORDS}}.*`).exec(all)?.[0] ?? all;
  // The draft is its source with one year in four changed, so that there are edits to show.
  const draft = source.replace(/\b1[5-9]\d\d\b/g, (year) => (Number(year) % 4 ? year : String(Number(year) + 3)));

  return async (factmend) => {
    const browser = await (await import('../../scripts/launch-browser.ts')).launchBrowser();
    const server = serve({ fetch: createApp(factmend).fetch, hostname: '127.0.0.1', port: 0 });
    try {
      await Promise.all([once(server, 'listening'), factmend.models.pull()]);
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
      await page.locator('.panel input[type=file]').setInputFiles(file('source.md', source));
      await page.getByText('source.md').waitFor();
      await page.locator('header input[type=file]').setInputFiles(file('draft.md', `Notes\n\n${draft}`));
      await page.getByText('draft.md').waitFor();
      await page.evaluate(WATCH);
      await page.getByRole('button', { name: 'Check', exact: true }).click();
      await page.getByRole('textbox').press('End');

      const started = performance.now();
      const headline = page.locator('.summary h2');
      // What is being typed is not checked, so the last per cent never comes.
      while (!/99%|claims/.test(await headline.innerText())) {
        await page.keyboard.type(' and so on', { delay: KEY_MS });
        for (const _ of ' and so on') await page.keyboard.press('Backspace', { delay: KEY_MS });
      }
      const seconds = (performance.now() - started) / 1000;
      const { keys, tasks } = (await page.evaluate('timings')) as Record<'keys' | 'tasks', number[]>;
      const [median, p95, slowest] = [0.5, 0.95, 1].map((share) => Math.round(quantile(keys, share)));
      const lines = [
        `page, ${draft.split(/\s+/).length} words checked in ${seconds.toFixed(0)} s: ${(await page.locator('.chips').innerText()).replace(/\s+/g, ' ')}`,
        `  From a key to the next frame, over ${keys.length} keys: median ${median} ms, 95th percentile ${p95} ms, slowest ${slowest} ms`,
        `  Tasks over 50 ms: ${tasks.length - 1}, the longest ${Math.round(Math.max(...tasks))} ms`,
      ];
      return { text: `${lines.join('\n')}\n`, saved: { seconds, keys, tasks } };
    } finally {
      await browser.close();
      server.close();
    }
  };
}
