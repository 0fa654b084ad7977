import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { MENDED, scratchHome, serveOpenAi } from '../../support/chat.ts';
import { createProject } from '../cli/run-cli.ts';

const OPENAI = 'openai==3.77.0';
const VENV = '.cache/python-openai';
const home = scratchHome();

async function run(program: string, args: string[], variables = {}) {
  const env = { ...process.env, FACTMEND_HOME: home, FACTMEND_THREADS: '1', OPENAI_API_KEY: 'sk-test', ...variables };
  return (await promisify(execFile)(program, args, { env })).stdout;
}

async function installPythonClient(): Promise<string> {
  const [python, done] = [`${VENV}/bin/python`, `${VENV}/${OPENAI}`];
  if (existsSync(done)) return python;
  await run('python3', ['-m', 'venv', '--clear', VENV]);
  await run(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', OPENAI]);
  await writeFile(done, '');
  return python;
}

test('the official clients for Node and Python get a mended answer from `serve --upstream`', async () => {
  const { url } = await serveOpenAi();
  const { child } = createProject().start(['serve', '--port', '0', '--upstream', `${url}/v1`]);
  const [[line], python] = await Promise.all([once(child.stdout, 'data'), installPythonClient()]);
  const variables = {
    PROXY_URL: `${/http:\S+/.exec(String(line))?.[0]}/v1`,
    NO_PROXY: '127.0.0.1',
    no_proxy: '127.0.0.1',
  };
  expect(await run(process.execPath, ['examples/chat/openai-client.js'], variables)).toBe(`${MENDED}\n`);
  expect(await run(python, ['examples/chat/openai_client.py'], variables)).toBe(`${MENDED}\n`.repeat(4));
}, 600_000);

test.each([
  [['--mode', 'block'], /Add --upstream/],
  [['--upstream', 'api.example/v1'], /http\(s\) address/],
  [['--upstream', 'http://127.0.0.1:1', '--deadline', '500'], /release, withhold or fail/],
])('serve refuses %j', async (flags, message) => {
  expect(await createProject().run(['serve', '--port', '0', ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test.each(['stream', 'ai-sdk', 'langchain', 'langchain-retriever'])('examples/chat/%s.js', async (name) => {
  const { url } = await serveOpenAi();
  const printed = await run(process.execPath, [`examples/chat/${name}.js`], { OPENAI_BASE_URL: `${url}/v1` });
  expect(printed).toContain('You can return unworn items within 30 days of delivery.');
});
