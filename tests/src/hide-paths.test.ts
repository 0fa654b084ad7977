import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freePort } from '../../scripts/free-port.ts';
import { createPathHider } from '../../src/tenants/hide-paths.ts';
import { scratchHome } from '../support/chat.ts';
import { KEYS, openTinyChecker, postJson } from '../support/keyed.ts';
import { openTestJobs } from './jobs/open-test-jobs.ts';

const folder = scratchHome();
const factmend = openTinyChecker({ model: join(folder, 'my model'), ontology: join(folder, 'terms.ttl') });
const REQUEST = { text: 'The cat sat on a mat.', sources: ['The cat sat.'], language: 'en' };

test("no interface tells a key the server's paths, and the operator is still told", async () => {
  const { app, jobs, submit, outcomesOf } = await openTestJobs(factmend, { home: folder }, { jobRetries: 0 });
  const ask = async (path: string, body: object, headers = {}) =>
    (await app.request(path, postJson(body, { 'x-api-key': KEYS.ann, ...headers }))).text();
  const tool = (name: string, request: object) =>
    ask(
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: request } },
      { accept: 'application/json, text/event-stream' },
    );
  const job = async (task: string, request: object) =>
    JSON.stringify(await outcomesOf((await submit({ task, requests: [request] })).id));
  const { text, sources } = REQUEST;
  const calls = [{ name: 'judgeFor', inputs: [['en']] }];
  jobs.start();

  for (const answer of [
    await ask('/v1/check', REQUEST),
    await ask('/v1/repair', REQUEST, { accept: 'text/event-stream' }),
    await ask('/v1/stream', REQUEST, { 'content-type': 'application/x-ndjson' }),
    await ask('/contentsafety/text:detectGroundedness', { text, groundingSources: sources }),
    await ask('/v1/inference', { setup: factmend.fingerprint, judges: [], calls }),
    await ask('/v1/extract', { text }),
    await tool('repair', REQUEST),
    await tool('extract', { text }),
    await job('check', REQUEST),
    await job('extract', { text }),
  ]) {
    expect(answer).toMatch(/FACTMEND_(MODEL|ONTOLOGY)/);
    expect(answer).not.toContain(folder);
  }
  expect((await factmend.check(REQUEST)).claims[0]?.reason).toContain(folder);
});

test('nor does a job store that cannot be used', async () => {
  const home = mkdtempSync(join(folder, 'home-'));
  const { send } = await openTestJobs(factmend, { home });
  writeFileSync(join(home, 'jobs'), '');
  const answer = await (await send('')).text();
  rmSync(join(home, 'jobs'));
  expect(answer).toContain('FACTMEND_HOME');
  expect(answer).not.toContain(home);
});

test("a short path is not found in a user's words", () => {
  const { inText } = createPathHider({ ...factmend.settings, home: '/data', cache: '/data/models/' });
  expect(inText("/data/corpus, '/data/models/a', hr/data/a.pdf, /database")).toBe(
    "FACTMEND_HOME/corpus, 'FACTMEND_CACHE/a', hr/data/a.pdf, /database",
  );
});

test("a tenant is not told the database's host or name", async () => {
  const port = await freePort();
  const { corpus, check } = openTinyChecker({ databaseUrl: `postgres://me@127.0.0.1:${port}/ledger` }).forTenant('ann');
  const { claims } = await check({ text: REQUEST.text, evidence: ['corpus'] });
  for (const said of [claims[0]?.reason, await corpus.list().catch(({ message }) => message)]) {
    expect(said).toBe('Cannot use the database. Check that it is running, and that FACTMEND_DATABASE_URL is right.');
  }
});
