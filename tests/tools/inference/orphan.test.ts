import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';

test('an inference process ends when its parent leaves before it has started', async () => {
  const child = fork(createRequire(import.meta.url).resolve('#inference-process'), ['1'], {
    env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
    execArgv: [],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
});
