import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { describeSetting, isSecret, SERVER_SETTING_NAMES, SETTING_NAMES } from '../../src/parse-setting.ts';

test("the manual's table of settings is the schemas'", async () => {
  const rows = [...SERVER_SETTING_NAMES, ...SETTING_NAMES].map((name) => {
    const { description, default: usual, enum: choices } = describeSetting(name);
    expect(description, name).toBeTruthy();
    const notes = [description, choices && `One of \`${choices.join('`, `')}\`.`, isSecret(name) && 'No flag.'];
    return [`\`${name}\``, usual === undefined ? '' : `\`${usual}\``, notes.filter(Boolean).join(' ')];
  });
  const file = resolve('docs/settings.md');
  // Padded, as the formatter wants it.
  const widths = [0, 1, 2].map((at) => Math.max(...rows.map((row) => row[at].length)));
  const table = [['Setting', 'Default', 'Meaning'], widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |\n`)
    .join('');
  await expect(readFileSync(file, 'utf8').replace(/^\| Setting +\|.*/ms, () => table)).toMatchFileSnapshot(file);
});
