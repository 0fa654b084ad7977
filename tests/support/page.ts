import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/launch-browser.ts';
import type { Factmend } from '../../src/factmend.ts';
import { type AppOptions, createApp } from '../../src/http/create-app.ts';

/** The app on a loopback port, which can be stopped and started again. */
export async function servePage(factmend: Factmend, options: AppOptions = {}) {
  let server: Server;
  let port = 0;
  const start = async () => {
    server = serve({ fetch: createApp(factmend, options).fetch, hostname: '127.0.0.1', port }) as Server;
    await once(server, 'listening');
    port = (server.address() as AddressInfo).port;
  };
  const stop = () => server.close().closeAllConnections();
  await start();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${port}/`, start, stop };
}

/** One Chromium for the file's tests. A test fails if its page throws, or asks another origin for anything. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async (url: string) => {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
    context.setDefaultTimeout(100_000);
    const page = await context.newPage();
    const mishaps: string[] = [];
    const checks: any[] = [];
    page.on('pageerror', (error) => mishaps.push(String(error.stack)));
    page.on('request', (request) => {
      if (!request.url().startsWith(url) && !/^(data|blob):/.test(request.url())) mishaps.push(request.url());
      if (request.url().endsWith('/v1/repair')) checks.push(request.postDataJSON());
    });
    onTestFinished(async () => {
      await context.close();
      expect(mishaps).toEqual([]);
    });
    await page.goto(url);
    return { page, checks, ...actionsOn(page) };
  };
}

function actionsOn(page: Page) {
  const editor = page.getByRole('textbox', { name: 'Draft' });
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
  return {
    editor,
    press,
    card: (words: string) => page.locator('.card', { has: page.locator('.card-head', { hasText: words }) }),
    settled: () => page.getByRole('button', { name: 'Recheck' }).waitFor(),
    async paste(text: string, html?: string) {
      await editor.click();
      const forms = { 'text/plain': text, ...(html && { 'text/html': html }) };
      await page.evaluate((forms) => navigator.clipboard.write([new ClipboardItem(forms)]), forms);
      await page.keyboard.press('ControlOrMeta+v');
    },
    async choose(button: string, name: string, content: string | Buffer) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)]);
      await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
      await page.getByText(name).first().waitFor();
    },
    async download() {
      await press('Export');
      const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** What axe finds, of any impact. */
    async audit() {
      if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
      const { violations }: axe.AxeResults = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
      return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ failureSummary, html }) => ({ id, html, failureSummary })),
      );
    },
  };
}
