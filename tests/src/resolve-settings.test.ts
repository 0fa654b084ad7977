import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { SERVER_SETTING_NAMES, SETTING_NAMES } from '../../src/parse-setting.ts';
import { resolveServerSettings, resolveSettings } from '../../src/resolve-settings.ts';
import { createProject } from './cli/run-cli.ts';

afterEach(() => vi.unstubAllEnvs());

const fileWith = (content: string | Buffer) => createProject({ 'f.json': content }).path('f.json');

test('an option wins over the environment, and that over the file', () => {
  const config = fileWith('{"threads": 1, "strictness": 0.1, "llmCalls": 1, "evidence": [], "port": 1, "host": "::1"}');
  vi.stubEnv('FACTMEND_CONFIG', config);
  vi.stubEnv('FACTMEND_STRICTNESS', '0.2');
  vi.stubEnv('FACTMEND_LLM_CALLS', '2');
  vi.stubEnv('PORT', '2');
  expect(resolveSettings({ llmCalls: 3 })).toMatchObject({ threads: 1, strictness: 0.2, llmCalls: 3, evidence: [] });
  expect(resolveServerSettings({})).toMatchObject({ host: '::1', port: 2 });
  vi.stubEnv('FACTMEND_PORT', '3');
  expect([resolveServerSettings({}).port, resolveServerSettings({ port: 4 }).port]).toEqual([3, 4]);
});

const WRITTEN = '// Ours\r\n{\r\n  "ontology": "shop.ttl", /* here */\r\n  "model": "./model",\r\n}\r\n';
test.each([WRITTEN, `\ufeff${WRITTEN}`, Buffer.from(`\ufeff${WRITTEN}`, 'utf16le')])(
  'reads a file as editors save it, with paths from its folder (%#)',
  (content) => {
    const config = fileWith(content);
    const [ontology, model] = ['shop.ttl', 'model'].map((name) => join(config, '..', name));
    expect(resolveSettings({ config })).toMatchObject({ ontology, model });
  },
);

test.each([
  ['{\n"wikipedia_url": "x"}', /f\.json, line 2: unknown setting "wikipedia_url"\. Did you mean "wikipediaUrl"/],
  ['{\n\n"port": "80"}', /f\.json, line 3: port: expected 0 to/],
  ['{"threads": 1,\n"threads": 2}', /line 2: "threads" is set twice/],
  ['{"home": "C:\\temp\\new"}', /"home" has a single/],
  ['', /line 1: not a JSON object/],
  ['threads: 2', /line 1: not a JSON object/],
  ['{"llmKey": "sk secret"}', /^(?!.*secret).*llmKey: expected the key alone/],
])('names the place and the cause in %j', (content, message) => {
  expect(() => resolveSettings({ config: fileWith(content) })).toThrow(message);
});

test('refuses a bad or misspelt variable, and passes those of Kubernetes and of clients', () => {
  vi.stubEnv('FACTMEND_PORT', 'tcp://10.0.0.1:80');
  vi.stubEnv('FACTMEND_SERVICE_PORT', '80');
  vi.stubEnv('FACTMEND_URL', 'http://127.0.0.1:8787');
  vi.stubEnv('PORT', '');
  expect(resolveServerSettings({}).port).toBe(8787);
  vi.stubEnv('FACTMEND_API_KEY', 'mine');
  expect(resolveSettings({ threads: 1 }).threads).toBe(1);
  expect(() => resolveServerSettings({})).toThrow(/Did you mean FACTMEND_API_KEYS/);
  vi.stubEnv('FACTMEND_THREADS', 'two');
  expect(() => resolveSettings({})).toThrow(/FACTMEND_THREADS: .*number/);
  vi.stubEnv('FACTMEND_WIKIPEDIA_ULR', 'http://127.0.0.1:1');
  expect(() => resolveSettings({})).toThrow(/FACTMEND_WIKIPEDIA_ULR\. Did you mean FACTMEND_WIKIPEDIA_URL/);
});

test('the server and the library share no name', () => {
  expect(SERVER_SETTING_NAMES.filter((name) => SETTING_NAMES.includes(name as never))).toEqual([]);
});

test('a command reads the file that is named, and none that merely lies in its folder', async () => {
  const { run } = createProject({ 'factmend.json': '{"colour": 1}' });
  expect((await run(['models', 'list'])).code).toBe(0);
  const named = await run(['models', 'list', '--config', 'factmend.json']);
  expect(named).toMatchObject({ code: 2, stderr: expect.stringContaining('unknown setting "colour"') });
});
