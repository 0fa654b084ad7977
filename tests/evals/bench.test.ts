import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chooseAnswers, SHORT_ANSWER, tokensOf } from '../../evals/bench/inputs.ts';
import { INTERFACES } from '../../evals/bench/interfaces.ts';
import { watchMemory } from '../../evals/bench/watch-memory.ts';
import { withFolder, writeLines } from '../../evals/run/scratch.ts';
import { isIn } from '../../evals/run/sets.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

test('answers are held out, come from each task in turn, and share no source', () =>
  withFolder(async (data) => {
    mkdirSync(join(data, 'ragtruth'));
    for (const task of ['qa', 'summary', 'data2txt']) {
      const responses = [1, 2, 3, 4].map((length) => ({ response: 'a'.repeat(length), labels: [] }));
      const rows = [...Array(40).keys()].map((n) => ({ source_id: task + n, source: task + n, responses }));
      await writeLines(join(data, 'ragtruth', `ragtruth_${task}.jsonl`), rows);
    }
    const sources = chooseAnswers(data, 9).map(({ sources }) => sources[0]);
    expect(sources.join().replace(/\d+\b/g, '')).toMatch(/^(qa,summary,data2txt,?){3}$/);
    expect(new Set(sources).size).toBe(9);
    expect(sources.every((group) => isIn('held-out', { group, request: { text: '' } }))).toBe(true);
    expect(chooseAnswers(data, 2, 'small').map(({ text }) => text)).toEqual(['a', 'a']);
    expect(chooseAnswers(data, 2, 'large').map(({ text }) => text)).toEqual(['aaaa', 'aaaa']);
  }));

test('tokens add up to their text', () => {
  const text = 'Unbelievably,  it cost $12,000 🎉\n\n- Да. ';
  expect(tokensOf(text).join('')).toBe(text);
});

test('the proxy is timed until its report, and a check that failed is not timed', () =>
  withFolder(async (home) => {
    onTestFinished(vi.unstubAllEnvs);
    const settings = { MODEL: writeTinyModel('deberta-v3'), CACHE: home, THREADS: '1' };
    for (const [name, value] of Object.entries(settings)) vi.stubEnv(`FACTMEND_${name}`, value);
    await INTERFACES.find(({ name }) => name === 'Proxy').open('check', home, async (run) => {
      await run([SHORT_ANSWER]);
      await expect(run([{ ...SHORT_ANSWER, sources: [] }])).rejects.toThrow('The benchmark stopped');
    });
  }));

test.runIf(process.platform === 'linux')("memory includes a descendant's", async () => {
  const holder = 'globalThis.held = Buffer.alloc(1e8, 1); console.log(); process.stdin.resume()';
  const shell = spawn('sh', ['-c', '"$0" -e "$1"; true', process.execPath, holder]);
  await once(shell.stdout, 'data');
  const memory = watchMemory(shell.pid);
  const { resident, proportional } = memory.peak();
  memory.stop();
  shell.stdin.end();
  expect(proportional).toBeGreaterThan(1e8);
  expect(resident).toBeGreaterThan(proportional);
});
