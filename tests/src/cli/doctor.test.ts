import { mkdirSync } from 'node:fs';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { checkNode } from '../../../src/doctor/check-machine.ts';
import { checkDatabase, checkLlm } from '../../../src/doctor/check-services.ts';
import { resolveSettings } from '../../../src/resolve-settings.ts';
import { sendJson, serveOnLoopback } from '../../support/loopback.ts';
import { freshDatabase, runSql } from '../../support/postgres.ts';
import { writeTinyModel } from '../../support/tiny-model.ts';
import { createProject } from './run-cli.ts';

const byName = (stdout: string) =>
  Object.fromEntries(JSON.parse(stdout).map(({ name, status, text }) => [name, `${status} ${text}`]));

test('passes a sound setup, and asks only the services that are configured', async () => {
  const { url, requests } = await serveOnLoopback((response) => sendJson(response, { data: [{ id: 'small' }] }));
  const { run, env } = createProject();
  Object.assign(env, { HF_ENDPOINT: url, FACTMEND_WIKIPEDIA_URL: url, FACTMEND_URL: url });
  const flags = `--cache cache --llm-url ${url}/llm --llm-model small --upstream ${url}`.split(' ');
  const { code, stdout } = await run(['doctor', '--model', writeTinyModel('bert'), ...flags]);
  expect(stdout).toMatch(/^note +configuration .*FACTMEND_URL.*^ok +model .*^ok +llm .*^ok +upstream/ms);
  expect([code, requests.map((request) => request.url)]).toEqual([0, ['/llm/models', '/v1/models']]);
});

test('names each thing that is missing, with its fix', async () => {
  const { url, requests, close } = await serveOnLoopback((response) => response.writeHead(401).end());
  const { run, env, path } = createProject({ taken: '' });
  mkdirSync(path('home/corpus'), { recursive: true });
  new Sqlite(path('home/corpus/corpus.db')).exec('PRAGMA user_version = 999');
  Object.assign(env, { HF_ENDPOINT: url, FACTMEND_UPSTREAM_KEY: 'sk-wrong' });
  const { code, stdout } = await run(['doctor', '--json', '--cache', 'taken/models', '--upstream', url]);
  expect(byName(stdout)).toMatchObject({
    cache: expect.stringMatching(/^problem .*is a file.*FACTMEND_CACHE/),
    model: expect.stringMatching(/^problem .*factmend models pull/),
    corpus: expect.stringMatching(/^problem .*format 999.*Upgrade/),
    upstream: expect.stringMatching(/^problem .*FACTMEND_UPSTREAM_KEY/),
  });
  expect([code, requests.length, stdout.includes('sk-wrong')]).toEqual([1, 1, false]);

  close();
  await expect(checkLlm(resolveSettings({ llmUrl: url, llmModel: 'small' }))).rejects.toThrow(/reached.*llmUrl/);
  expect(['20.9.0', '20.19.0', '24.1.0'].map((version) => checkNode(version).status)).toEqual(['problem', 'ok', 'ok']);
});

test('a mistake in the configuration exits with 2', async () => {
  const { code, stdout } = await createProject({ 'f.json': '{"slots": 0}' }).run(['doctor', '--config', 'f.json']);
  expect([code, stdout]).toEqual([2, expect.stringMatching(/problem +configuration .*f\.json, line 1: slots/)]);
});

test('says whether pgvector is enabled, and the encoding right', async () => {
  const url = await freshDatabase();
  expect(await checkDatabase(url)).toMatchObject({ status: 'note', text: expect.stringContaining('CREATE EXTENSION') });
  await runSql(url, 'CREATE EXTENSION vector');
  expect(await checkDatabase(url)).toMatchObject({ status: 'ok', text: expect.stringMatching(/pgvector \d/) });
  await runSql(url, `CREATE DATABASE ${url.split('/').pop()}_old ENCODING 'LATIN1' TEMPLATE template0`);
  expect(await checkDatabase(`${url}_old`)).toMatchObject({ status: 'problem', text: expect.stringMatching(/LATIN1/) });
});
