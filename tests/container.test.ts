import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.ts';
import { ALL_SETTINGS, variableOf } from '../src/parse-setting.ts';
import { serveOnLoopback } from './support/loopback.ts';

// No engine runs here, so these hold the files to the product that they name.
const [dockerfile, compose, wrangler] = ['Dockerfile', 'compose.yaml', 'wrangler.toml'].map((file) =>
  readFileSync(file, 'utf8'),
);
const allIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([whole, part = whole]) => part);

test('every variable is a setting', () => {
  const named = allIn(dockerfile + compose + wrangler, /FACTMEND_[A-Z_]+/g);
  const known = [...Object.keys(ALL_SETTINGS).map(variableOf), 'FACTMEND_NODE_URL'];
  expect(named).toContain('FACTMEND_DATABASE_URL');
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});

test('every command and flag exists', async () => {
  const commands = [
    ...allIn(dockerfile, /^CMD \["(.+)"\]/gm),
    ...allIn(dockerfile, /\) factmend (.+?) ;;/g),
    ...allIn(compose, /command: \[(.+)\]/g),
  ].map((line) => line.split(/,? /));
  expect(commands).toHaveLength(4);
  for (const args of commands) {
    let command = await createProgram(args, () => {});
    for (const arg of args) {
      if (arg.startsWith('-')) expect(command.options.map(({ long }) => long)).toContain(arg);
      else command = command.commands.find((other) => other.name() === arg) ?? expect.unreachable(arg);
    }
  }
});

test('no key or password has a default', () => {
  const values = allIn(compose, /^ +\w*(?:KEYS?|PASSWORD): (.+)/gm);
  expect(values).toHaveLength(3);
  for (const value of values) expect(value).toMatch(/^\$\{\w+:\?[^}]+\}$/);
  expect(dockerfile).not.toMatch(/(?:KEYS?|PASSWORD)=/);
});

test('the health check passes only a server that is ready', async () => {
  const [, ...args] = JSON.parse(allIn(dockerfile, /^ +CMD (\["node".+)/gm)[0]);
  let status = 200;
  const { port, requests } = await serveOnLoopback((response) => response.writeHead(status).end());
  const check = () => promisify(execFile)(process.execPath, args, { env: { PORT: String(port) } });
  await check();
  status = 503;
  await expect(check()).rejects.toMatchObject({ code: 1 });
  expect(requests.map(({ url }) => url)).toEqual(['/health', '/health']);
});

test('the image keeps every dependency', () => {
  // `npm prune --omit=dev` removes a package that is in both lists.
  const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(Object.keys(dependencies).filter((name) => name in devDependencies)).toEqual([]);
});
