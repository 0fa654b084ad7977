import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A home that goes after the file's tests, for a result cache that spares them judging a sentence twice. */
export function scratchHome(): string {
  const home = mkdtempSync(join(tmpdir(), 'factmend-home-'));
  afterAll(() => rmSync(home, { recursive: true, force: true }));
  return home;
}
