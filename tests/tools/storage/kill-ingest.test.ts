import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { DUMPS } from '../../../evals/stores/dump-stores.ts';
import { createFactmend } from '../../../src/index.ts';
import { onEachBackEnd } from '../../support/back-ends.ts';
import { createLibrary, toLines } from '../../support/documents.ts';

/** It kills itself at a given record. Its clock runs by the record, so that the corpus commits after every seventh. */
const INGEST = `
  const { createFactmend } = await import('./dist/index.js');
  const [place, folder, killAt] = JSON.parse(process.argv[1]);
  const { corpus, factChecks } = createFactmend(place);
  let count = 0;
  performance.now = () => count * 150;
  const onProgress = ({ stage }) => stage === 'read' && ++count === killAt && process.kill(process.pid, 'SIGKILL');
  await corpus.add([folder], { onProgress });
  await factChecks.add([folder], { onProgress, embed: false });
  process.exitCode = process.getActiveResourcesInfo().filter((kind) => kind.startsWith('TCP')).length;`;

const rooms = (from: number, thing: string) =>
  toLines(
    ...Array.from({ length: 20 }, (_, at) => {
      const text = `Room ${from + at} has a ${at % 2 ? thing : 'desk'}.`;
      return { id: `${from + at}`, title: `Room ${from + at}`, text, claim: text };
    }),
  );

const dumpAll = (place) => Promise.all(Object.values(DUMPS).map((dump) => dump(place)));

onEachBackEnd((backEnd) => {
  test('killed again and again, then run by two at once, an ingest leaves what a clean one on SQLite does', async () => {
    const { place, path, write } = createLibrary({ 'in/a.jsonl': rooms(0, 'lamp') }, backEnd());
    const clean = { home: path('clean') };
    async function ingestHere(where) {
      const factmend = createFactmend(where);
      await factmend.corpus.add([path('in')]);
      await factmend.factChecks.add([path('in')], { embed: false });
      await factmend.close();
    }
    const ingest = (killAt = 0) => {
      const args = ['--input-type=module', '-e', INGEST, JSON.stringify([place, path('in'), killAt])];
      return once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit');
    };

    await Promise.all([place, clean].map(ingestHere));
    write('in/a.jsonl', rooms(0, 'sofa'));
    write('in/b.jsonl', rooms(20, 'safe'));
    await ingestHere(clean);
    // In the corpus's first file, in its second, and in the fact-checks' second.
    for (const killAt of [12, 31, 50]) expect(await ingest(killAt)).toEqual([null, 'SIGKILL']);
    const expected = await dumpAll(clean);
    expect([expected[0].chunks.length, expected[1].entries.length]).toEqual([40, 40]);
    expect(await dumpAll(place)).not.toEqual(expected);

    write('in/c.jsonl', rooms(40, 'rug'));
    const [ended] = await Promise.all([ingest(), ingestHere(place), ingestHere(clean)]);
    // It never closed its connections, and none kept it alive.
    expect(ended).toEqual([0, null]);
    expect(await dumpAll(place)).toEqual(await dumpAll(clean));
  });
});
