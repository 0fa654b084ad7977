import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

const notepad = (sentence: string) => `\ufeff# Café\r\n\r\n${sentence}\r\n`;

test('prints the repaired text alone', async () => {
  const result = await createProject({ 's.txt': RIGHT }).run(['repair', '--source', 's.txt'], WRONG);
  expect(result).toMatchObject({ code: 0, stdout: RIGHT, stderr: '' });
});

test('--diff gives what patch applies', async () => {
  const { run, read, folder } = createProject({ 'my answer.md': notepad(WRONG).trimEnd(), 's.txt': RIGHT });
  const { bytes } = await run(['repair', 'my answer.md', '--source', 's.txt', '--diff']);
  execFileSync('patch', ['-p0', '--batch'], { cwd: folder, input: bytes });
  expect(read('my answer.md')).toBe(notepad(RIGHT).trimEnd());
});

test('--write keeps the link, the mode, the encoding and the line ends, and then has nothing to do', async () => {
  const { run, path } = createProject({ 'a.md': Buffer.from(notepad(WRONG), 'utf16le'), 's.txt': RIGHT });
  chmodSync(path('a.md'), 0o640);
  symlinkSync('a.md', path('link.md'));
  const write = () => run(['repair', 'link.md', '--source', 's.txt', '--write']);

  expect(await write()).toMatchObject({ code: 0, stdout: '', stderr: 'Made 1 edit in link.md.\n' });
  expect(readFileSync(path('a.md'), 'utf16le')).toBe(notepad(RIGHT));
  expect(lstatSync(path('link.md')).isSymbolicLink()).toBe(true);
  const { mode, ino, mtimeMs } = statSync(path('a.md'));
  expect(mode & 0o777).toBe(0o640);

  await write();
  expect(statSync(path('a.md'))).toMatchObject({ ino, mtimeMs });
});

test('says on stderr what it could not check', async () => {
  const result = await createProject({ 'empty.txt': '' }).run(['repair', '--source', 'empty.txt'], WRONG);
  expect(result).toMatchObject({ code: 3, stdout: WRONG, stderr: expect.stringMatching(/^<stdin>:1:1: unchecked/) });
});
