import { once } from 'node:events';
import { appendFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NAME, startHub } from '../../../support/hub.ts';
import { writeTinyModel } from '../../../support/tiny-model.ts';
import { createProject, RIGHT, WRONG } from '../run-cli.ts';

const toLines = (...rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const fromLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const BATCH = ['batch', 'in.jsonl', '--out', 'out.jsonl'];
const NO_CLAIMS = { text: 'Hello!', sources: [RIGHT] };

/** A wiki with no pages that counts its requests, and leaves them waiting while `stalled`. */
async function startWiki() {
  const wiki = { requests: 0, stalled: false, flags: [] as string[] };
  const server = createServer((_, response) => {
    wiki.requests++;
    if (!wiki.stalled) response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  wiki.flags = ['--wikipedia-url', `http://127.0.0.1:${(server.address() as AddressInfo).port}/api.php`];
  return wiki;
}

test('answers every line in order, the bad ones too', async () => {
  const input = Buffer.concat([
    Buffer.from(`\ufeff${toLines({ id: 'a', text: WRONG, sources: [RIGHT] })}\r\n{"text": \n[1]\n`),
    Buffer.from('{"text": "café"}\n', 'latin1'),
    Buffer.from(toLines({ id: 0, text: WRONG, source: [RIGHT] }, { text: WRONG, sources: null }, { id: 2 ** 60 })),
    Buffer.from(JSON.stringify({ text: RIGHT, sources: [RIGHT] })),
  ]);
  const { run, read } = createProject({ 'in.jsonl': input });
  const { code, stdout, stderr } = await run([...BATCH, '--task', 'repair']);
  const error = (id: number, cause: string) => ({ id, error: { message: expect.stringContaining(cause) } });
  expect(fromLines(read('out.jsonl'))).toMatchObject([
    { id: 'a', result: { repair: { text: RIGHT } } },
    error(3, 'Line 3: Not JSON'),
    error(4, 'Not a JSON object'),
    error(5, 'UTF-8'),
    error(0, 'unknown field "source"'),
    error(7, 'sources'),
    error(8, 'as a string'),
    { id: 9, result: { verdict: 'supported' } },
  ]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(/^8 lines in .*2 clean.*6 errors\. .*Line 3: .*\n$/);
});

test('maps columns, from a UTF-16 pipe to standard output', async () => {
  const input = Buffer.from(`\ufeff${toLines({ key: 'k', response: WRONG, context: RIGHT, label: 1 })}`, 'utf16le');
  const map = ['--map', 'text=response,id=key', '--map', 'sources=context'];
  const { code, stdout } = await createProject().run(['batch', '-', ...map], input);
  expect(fromLines(stdout)).toMatchObject([{ id: 'k', result: { verdict: 'refuted' } }]);
  expect(code).toBe(1);
});

test('searches outside only when told to', async () => {
  const wiki = await startWiki();
  const { run } = createProject();
  const batch = (row: object, ...flags: string[]) => run(['batch', '-', ...wiki.flags, ...flags], toLines(row));
  expect(await batch({ text: WRONG })).toMatchObject({ code: 3 });
  expect(await batch({ text: WRONG, sources: [RIGHT] }, '--evidence', 'wikipedia')).toMatchObject({ code: 1 });
  expect(wiki.requests).toBe(0);

  await batch({ text: WRONG }, '--evidence', 'wikipedia');
  expect(wiki.requests).toBeGreaterThan(0);
  wiki.requests = 0;
  await batch({ text: WRONG, evidence: ['wikipedia'] });
  expect(wiki.requests).toBeGreaterThan(0);
});

test('keeps a second batch out, resumes after a kill in mid-line, and retries only what was unchecked', async () => {
  const wiki = await startWiki();
  const input = toLines(NO_CLAIMS, { text: WRONG, evidence: ['wikipedia'] }, NO_CLAIMS);
  const { start, run, read, path } = createProject({ 'in.jsonl': input });
  const args = [...BATCH, ...wiki.flags];

  wiki.stalled = true;
  const { child, ended } = start(args);
  await vi.waitFor(() => expect(read('out.jsonl')).toContain('\n'), 60_000);
  child.kill('SIGSTOP');
  expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('Another batch') });
  child.kill('SIGKILL');
  await ended;
  appendFileSync(path('out.jsonl'), '{"id":2,"result":{"ver');

  wiki.stalled = false;
  expect(await run(args)).toMatchObject({ code: 3, stderr: expect.stringContaining('(1 kept') });
  wiki.requests = 0;
  expect(await run(args)).toMatchObject({ code: 3, stderr: expect.stringContaining('(2 kept') });
  expect(wiki.requests).toBeGreaterThan(0);
  expect(fromLines(read('out.jsonl')).map(({ id, result }) => [id, result.verdict])).toEqual([
    [1, 'no-claims'],
    [2, 'unchecked'],
    [3, 'no-claims'],
  ]);
});

test('refuses to resume when something changed, until the output is deleted', async () => {
  const { run, read, path } = createProject({ 'in.jsonl': toLines(NO_CLAIMS, NO_CLAIMS) });
  const refusal = (cause: string) => ({ code: 2, stderr: expect.stringMatching(`${cause}.*To start over`) });
  await run(BATCH);
  const first = read('out.jsonl');
  expect(await run([...BATCH, '--task', 'repair'])).toMatchObject(refusal('flags changed'));
  expect(await run([...BATCH, '--strictness', '0.9'])).toMatchObject(refusal('settings'));
  expect(read('out.jsonl')).toBe(first);

  writeFileSync(path('out.jsonl'), first.slice(first.indexOf('\n') + 1));
  expect(await run(BATCH)).toMatchObject(refusal('did not write'));
  appendFileSync(path('in.jsonl'), toLines(NO_CLAIMS));
  expect(await run(BATCH)).toMatchObject(refusal('input changed'));

  rmSync(path('out.jsonl'));
  expect(await run(BATCH)).toMatchObject({ code: 0 });
  expect(fromLines(read('out.jsonl'))).toHaveLength(3);
});

test('resumes around failed downloads, but not with other weights under the same name', async () => {
  const { hub, folder } = await startHub(['error', 'error', 'error']);
  const { run, read, path, env } = createProject({ 'in.jsonl': toLines(NO_CLAIMS, { text: WRONG, sources: [RIGHT] }) });
  Object.assign(env, { HF_ENDPOINT: hub.endpoint, FACTMEND_CACHE: path('cache'), NO_PROXY: '127.0.0.1' });
  const resume = async () => (await run([...BATCH, '--model', NAME])).stderr;
  expect(await resume()).toContain('HTTP 503');
  expect(await resume()).toContain(' 0 unchecked');
  expect(await resume()).toContain('(2 kept');
  const finished = read('out.jsonl');

  for (const gone of [path('cache'), folder]) rmSync(gone, { recursive: true });
  expect(await resume()).toContain('(2 kept');
  writeTinyModel('deberta-v3', folder, 2);
  expect(await resume()).toMatch(/weights changed.*To start over/);
  expect(read('out.jsonl')).toBe(finished);
});

test.each([
  ['notes.txt', 'did not write'],
  ['link.jsonl', 'is the input'],
  ['.', 'not a file'],
  ['missing/out.jsonl', 'no such file'],
])('does not write to %s', async (out, cause) => {
  const { run, read, path } = createProject({ 'in.jsonl': toLines(NO_CLAIMS), 'notes.txt': 'Mine.' });
  symlinkSync('in.jsonl', path('link.jsonl'));
  const result = await run(['batch', 'in.jsonl', '--out', out]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect([read('in.jsonl'), read('notes.txt')]).toEqual([toLines(NO_CLAIMS), 'Mine.']);
});
