import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { openCorpus } from '../../../src/open-corpus.ts';
import { toLines, writeDocx, writePdf } from '../../support/documents.ts';
import { CLI, createProject, RIGHT, WRONG } from './run-cli.ts';

const BRIDGE = toLines({ title: 'Sydney Harbour Bridge', text: RIGHT });
const many = (count: number) =>
  Array.from({ length: count }, (_, at) => toLines({ title: `Room ${at}`, text: `Room ${at} has a desk.` })).join('');

test('add, list, search and remove, with a bad file among the good', async () => {
  const { run } = createProject({ 'a.jsonl': BRIDGE, 'scan.pdf': writePdf([[]]), 'photo.png': '' });
  const added = await run(['corpus', 'add', '.', '--collection', 'city', '--authority', '0.9']);
  expect(added).toMatchObject({ code: 2, stdout: expect.stringContaining('Added 1 document') });
  expect(added.stderr).toMatch(/skipped: .*Not a known format.*\nerror: .*scan.pdf: .*OCR/s);
  expect((await run(['corpus', 'list'])).stdout).toMatch(/city\n.*1 document from 1 file.*authority 0.9/);
  expect((await run(['corpus', 'search', 'bridge'])).stdout).toMatch(
    /Sydney Harbour Bridge \(city: .*a.jsonl:1\)\n.*1932/,
  );
  expect(JSON.parse((await run(['corpus', 'search', 'bridge', '--json'])).stdout)).toMatchObject([{ quote: RIGHT }]);
  expect(await run(['corpus', 'remove', '--collection', 'city'])).toMatchObject({
    code: 0,
    stdout: 'Removed 1 document.\n',
  });
});

test('an answer with no sources goes to the corpus, and to Wikipedia only when that is empty', async () => {
  const { run, path } = createProject({ 'a.jsonl': BRIDGE });
  const reasonOf = async (...flags: string[]) => {
    const { code, stdout } = await run(['check', '--json', ...flags], WRONG);
    return `${code} ${JSON.parse(stdout).claims[0].reason}`;
  };
  expect(await reasonOf()).toMatch(/^3 .*127.0.0.1/);
  expect(await reasonOf('--evidence', 'corpus')).toMatch(/^3 .*factmend corpus add/);
  await run(['corpus', 'add', 'a.jsonl']);
  expect((await run(['repair', '--threads', '1'], WRONG)).stdout).toBe(RIGHT);
  expect(await reasonOf('--collection', 'other')).toMatch(/^3 .*"other"/);
  writeFileSync(path('home/corpus/corpus.db'), 'x'.repeat(9000));
  expect(await reasonOf()).toMatch(/^3 .*damaged/);
});

test('a source may be a PDF or a DOCX file, and a check with sources makes no corpus', async () => {
  const { run, path } = createProject({
    'a.pdf': writePdf([[RIGHT]]),
    'b.docx': writeDocx('<w:p><w:r><w:t>The toll is 4 dollars.</w:t></w:r></w:p>'),
    'scan.pdf': writePdf([[]]),
  });
  const checked = await run(
    ['check', '-s', 'a.pdf', '-s', 'b.docx', '--threads', '1'],
    `${RIGHT} The toll is 4 dollars.`,
  );
  expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('2 supported') });
  expect(existsSync(path('home/corpus'))).toBe(false);
  expect(await run(['check', '-s', 'scan.pdf'], RIGHT)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/scan.pdf.*OCR/),
  });
});

test('a batch that uses the corpus does not resume after it has changed', async () => {
  const { run } = createProject({
    'a.jsonl': BRIDGE,
    'b.md': 'The toll is 4 dollars.',
    'open.jsonl': toLines({ text: '```\ncode\n```' }),
    'closed.jsonl': toLines({ text: '```\ncode\n```', sources: [RIGHT] }),
  });
  const batch = (name: string) => run(['batch', `${name}.jsonl`, '--out', `${name}.out`]);
  await run(['corpus', 'add', 'a.jsonl']);
  await Promise.all([batch('open'), batch('closed')]);
  await run(['corpus', 'add', 'b.md']);
  expect(await batch('open')).toMatchObject({ code: 2, stderr: expect.stringContaining('the corpus changed') });
  expect(await batch('closed')).toMatchObject({ code: 0 });
});

test('others read during an add and wait their turn to write, and a kill loses nothing', async () => {
  const { run, start, path } = createProject({
    'a.jsonl': BRIDGE,
    'b.md': 'The toll is 4 dollars.',
    'many.jsonl': many(200_000),
  });
  const { corpus, close } = openCorpus({ home: path('home') });
  await corpus.add([path('a.jsonl')]);
  const adding = start(['corpus', 'add', 'many.jsonl']);
  await vi.waitFor(async () => expect(await corpus.search({ text: 'desk' })).not.toEqual([]), { timeout: 60_000 });
  const onProgress = ({ stage }: { stage: string }) => void (stage === 'wait' && adding.child.kill('SIGKILL'));
  await corpus.add([path('b.md')], { onProgress });
  expect((await adding.ended).code).toBe(null);
  expect(await corpus.search({ text: 'bridge toll' })).toHaveLength(2);

  writeFileSync(path('many.jsonl'), many(1));
  expect((await run(['corpus', 'add', 'many.jsonl'])).stdout).toMatch(/Added 0 .* 1 unchanged/);
  expect(await corpus.list()).toMatchObject([{ documents: 3, passages: 3 }]);
  await close();
});

test.skipIf(process.platform === 'win32')('a full disk is named, and loses nothing', async () => {
  const { run, folder, env } = createProject({ 'a.jsonl': BRIDGE, 'many.jsonl': many(5000) });
  await run(['corpus', 'add', 'a.jsonl']);
  // A limit on the size of files refuses a write as a full disk does.
  const limited = ['-c', 'ulimit -f 400; exec "$@"', 'sh', process.execPath, CLI, 'corpus', 'add', 'many.jsonl'];
  const { status, stderr } = spawnSync('sh', limited, { cwd: folder, env, encoding: 'utf8' });
  expect([status, stderr]).toEqual([3, expect.stringContaining('Free some disk space')]);
  expect((await run(['corpus', 'search', 'bridge'])).stdout).toContain(RIGHT);
});
