import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { canRunWiki, startWiki } from '../../scripts/wiki/start-wiki.ts';

async function makeFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'factmend-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

describe.runIf(await canRunWiki())('the local wiki', () => {
  it('serves a gzipped file, stops on a signal and reuses its folder', async () => {
    const folder = await makeFolder();
    const [pages, dir] = [join(folder, 'pages.jsonl.gz'), join(folder, 'wiki')];
    await writeFile(
      pages,
      gzipSync('{"title": "Tarn", "text": "A <river> & more.", "aliases": ["tarn", "Old Tarn"]}\n'),
    );
    const script = spawn(process.execPath, ['--import', 'tsx', 'scripts/wiki.ts', pages, '--dir', dir]);
    onTestFinished(() => void script.kill());
    const url = String(await once(script.stdout, 'data')).trim();
    const query = '?action=query&format=json&titles=Old+Tarn&redirects=1&prop=revisions&rvprop=content&rvslots=main';
    expect(await (await fetch(url + query)).text()).toContain('A <river> & more.');
    const loaded = (await stat(join(dir, 'LocalSettings.php'))).mtimeMs;

    await expect(startWiki({ pages, dir, port: Number(new URL(url).port) })).rejects.toThrow(/did not start on port/);
    expect((await stat(join(dir, 'LocalSettings.php'))).mtimeMs).toBe(loaded);

    script.kill('SIGTERM');
    expect(await once(script, 'exit')).toEqual([0, null]);
    await expect(fetch(url)).rejects.toThrow();
  });

  it('leaves a folder of other files alone, and names a bad line', async () => {
    const dir = await makeFolder();
    await writeFile(join(dir, 'data'), '{"title": "Tarn", "text": ""}\n{"title": 1}');
    await expect(startWiki({ pages: [], dir })).rejects.toThrow(/holds other files/);
    await expect(startWiki({ pages: join(dir, 'data') })).rejects.toThrow(/line 2/);
    expect(await readdir(dir)).toEqual(['data']);
  });
});
