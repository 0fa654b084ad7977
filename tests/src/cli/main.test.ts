import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { settingsSchema } from '../../../domain/settings.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { isSecret } from '../../../src/parse-setting.ts';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

test('prints its version and its help', async () => {
  const { run } = createProject();
  expect(await run(['--version'])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  expect(await run(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Exit codes') });
  expect(await run([])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage') });
});

test('has a flag for every setting but a secret', async () => {
  const { stdout } = await createProject().run(['help', 'serve']);
  const names = settingsSchema.keyof().options.filter((name) => !isSecret(name));
  for (const name of names) expect(stdout.replaceAll('-', '')).toContain(name.toLowerCase());
});

describe('bad input gets its cause and exit code 2', () => {
  const files = {
    'a.md': WRONG,
    'blank.md': '\ufeff \r\n',
    'long.md': 'word '.repeat(50_000),
    'a.pdf': '%PDF-1.4\n1 0 obj',
    'a.docx': 'PK\x03\x04',
    'latin1.txt': Buffer.from('Un café.', 'latin1'),
    'bare-utf16.txt': Buffer.from(WRONG, 'utf16le'),
  };
  test.each([
    ['check missing.md', /Cannot read missing\.md: no such file.*Check the path/],
    ['check a.md --source .', /not a folder.*corpus add/],
    ['check blank.md', /blank\.md is empty/],
    ['check', /<stdin> is empty/],
    ['check long.md --source a.md', /longer than 200000/],
    ['check a.pdf', /a\.pdf is a PDF.*plain text/],
    ['check a.md --source a.pdf', /a\.pdf: Not a PDF, or a damaged one/],
    ['check a.docx', /DOCX.*review page/],
    ['check latin1.txt', /Save it as UTF-8/],
    ['check bare-utf16.txt', /Save it as UTF-8/],
    ['check --source -', /only once/],
    ['check a.md --sorce a.md', /Did you mean --source/],
    ['repair a.md b.md', /too many arguments/],
    ['check a.md --out a.sarif', /--out needs --format/],
    ['check --format sarif --out a.md blank.md', /--out would overwrite a\.md/],
    ['check a.md --strictness 2', /--strictness.*<=1/],
    ['check a.md --threads many', /--threads.*expected number/],
    ['check a.md --evidence wiki', /evidence.*"sources"\|"corpus"/],
    ['check a.md --language english!', /language tag/],
    ['repair --write', /--write needs a file/],
    ['repair a.md --diff --json', /cannot be used with/],
    ['serve --port 99999', /0 to 65535/],
    ['serve --port 0 --ontology missing.ttl', /missing\.ttl/],
    ['serve --host=', /--host is empty/],
    ['models remove nobody/nothing --cache cache', /not cached/],
    ['chekc', /Did you mean check/],
  ])('%s', async (command, cause) => {
    const { code, stdout, stderr } = await createProject(files).run(command.split(' '));
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test('says what a glob after --source and a data set with its own columns need', async () => {
  const { run } = createProject({ 'in.jsonl': '{"response": "Tea is free."}' });
  expect((await run(['check', 'a.md', '-s', 'notes/a.txt', 'notes/b.txt'])).stderr).toContain('notes/b.txt is checked');
  expect((await run(['batch', 'in.jsonl'])).stderr).toContain('add --map text=COLUMN');
});

test('is quiet when its reader has gone', async () => {
  const { child, ended } = createProject({ 's.txt': RIGHT }).start(['check', '--source', 's.txt'], RIGHT);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 141, stderr: '' });
});

test('lists the cached models', async () => {
  const { run } = createProject();
  const { stdout } = await run(['models', 'pull']);
  const cached = JSON.parse((await run(['models', 'list', '--json'])).stdout);
  expect(cached).toContainEqual(expect.objectContaining({ name: stdout.split(' ')[0], ready: true }));
  expect(await run(['models', '--cache', 'empty'])).toMatchObject({ code: 0, stdout: '' });
});

// Under `npm test` only, since by itself it could start a build while other tests run.
test.runIf(process.env.npm_lifecycle_event === 'test')('npm start reads paths from where it was typed', () => {
  const { folder, env } = createProject({ 'a.md': WRONG, 's.txt': RIGHT });
  const args = ['--prefix', process.cwd(), 'start', '--silent', '--', 'repair', 'a.md', '--source', 's.txt'];
  expect(execFileSync('npm', args, { cwd: folder, env, encoding: 'utf8' })).toBe(RIGHT);
});
