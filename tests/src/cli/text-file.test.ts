import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encode, readTextFile } from '../../../src/cli/text-file.ts';
import { createProject } from './run-cli.ts';

const text = 'Café 北京 😀\r\n';

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('reads %s and writes the same bytes back', async (_, bytes) => {
  const path = createProject({ file: bytes }).path('file');
  const file = await readTextFile(path);
  expect(file.text).toBe(text);
  expect(encode(file.text, file)).toEqual(readFileSync(path));
});
