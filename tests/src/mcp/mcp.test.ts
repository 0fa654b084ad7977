import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { TASK_NAMES, TASKS } from '../../../domain/tasks.ts';
import { createApp } from '../../../src/http/create-app.ts';
import { openChecker } from '../../support/checker.ts';
import { CLI, createProject, RIGHT, WRONG } from '../cli/run-cli.ts';

const factmend = openChecker();
const request = { text: WRONG, sources: [RIGHT] };

async function connect(transport: any, options = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

function overHttp(library = factmend) {
  const app = createApp(library);
  return new StreamableHTTPClientTransport(new URL('http://localhost/mcp'), {
    fetch: async (url, init) => app.request(url, init),
  });
}

const overStdio = (...flags: string[]) =>
  new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], env: createProject().env });

const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

describe.each([
  ['2025', { versionNegotiation: { mode: 'legacy' } }],
  ['2026', MODERN],
])('a client of %s', (year, options) => {
  test('lists every task, with its fields at the root of its schemas', async () => {
    const client = await connect(overHttp(), options);
    expect(client.getNegotiatedProtocolVersion()).toMatch(year);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(TASK_NAMES);
    for (const { name, inputSchema, outputSchema } of tools) {
      expect(Object.keys(inputSchema.properties ?? {})).toEqual(Object.keys((TASKS as any)[name].request.shape));
      expect(JSON.stringify(inputSchema)).not.toMatch(/"\$ref"|"pattern"/);
      expect(outputSchema?.properties).toHaveProperty('fingerprint');
    }
    expect(tools[0]).toMatchObject({
      inputSchema: { required: ['text'] },
      annotations: { readOnlyHint: true, openWorldHint: true },
    });
  });

  test("gets the library's report, as data and as text", async () => {
    const client = await connect(overHttp(), options);
    // The client checks a result against the schema that it has listed.
    await client.listTools();
    const { structuredContent, content }: any = await client.callTool({ name: 'repair', arguments: request });
    expect(structuredContent).toEqual(await factmend.repair(request));
    expect(JSON.parse(content[0].text).repair.text).toBe(RIGHT);
  });

  test('is told of a mistyped field, and nothing is searched', async () => {
    const check = vi.fn();
    const client = await connect(overHttp({ ...factmend, check }), options);
    const { isError, content }: any = await client.callTool({ name: 'check', arguments: { text: WRONG, source: [] } });
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining('unknown field "source"')]);
    expect(check).not.toHaveBeenCalled();
  });
});

test('a cancelled call stops its work', async () => {
  const calls: any[] = [];
  const check = (_: unknown, options: unknown) => new Promise<never>(() => calls.push(options));
  const client = await connect(overHttp({ ...factmend, check }), MODERN);
  const cancel = new AbortController();
  const call = client.callTool({ name: 'check', arguments: request }, { signal: cancel.signal });
  await expect.poll(() => calls.length, { timeout: 60_000 }).toBe(1);
  cancel.abort();
  await expect(call).rejects.toThrow();
  await expect.poll(() => calls[0].signal.aborted, { timeout: 60_000 }).toBe(true);
});

test('a page of another origin is refused', async () => {
  const headers = { origin: 'https://other.example' };
  expect((await createApp(factmend).request('/mcp', { method: 'POST', headers })).status).toBe(403);
});

test('on stdio, a missing model gives unchecked claims', async () => {
  const client = await connect(overStdio('--model', './nowhere'), MODERN);
  const { structuredContent } = await client.callTool({ name: 'check', arguments: request });
  expect(structuredContent).toMatchObject({ verdict: 'unchecked', score: null });
});

test('on stdio, the server ends with its input', async () => {
  expect(await createProject().run(['mcp'], 'not JSON\n')).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test('the example repairs an answer over stdio', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/mcp.js'], { env: createProject().env });
  expect(stdout).toBe('You can return a jacket within 30 days.\n');
});

test('screen says that it may fetch a picture, and reads no file', async () => {
  const client = await connect(overHttp());
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'screen')?.annotations).toMatchObject({ openWorldHint: true });
  const images = [createProject({ 'photo.png': 'x' }).path('photo.png')];
  const { isError, content }: any = await client.callTool({ name: 'screen', arguments: { text: RIGHT, images } });
  expect([isError, content[0].text]).toEqual([true, expect.stringContaining('may name no file')]);
});
