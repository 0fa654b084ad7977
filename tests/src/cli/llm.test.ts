import { expect, it } from 'vitest';
import { startScriptedLlm } from '../../support/llm.ts';
import { createProject } from './run-cli.ts';

const server = await startScriptedLlm();
const LEFT = 'The Orel mill turns imported barley into beer for bakers.';
const files = {
  'answer.md': `The mill was built in 1802.\n\n${LEFT}\n`,
  'source.txt': 'The Orel mill was built in 1820. It grinds rye for bakers.',
};
const flags = ['--source', 'source.txt', '--llm-url', server.openai.llmUrl, '--llm-model', 'scripted'];

it.each([
  ['check', 1],
  ['repair', 2],
])('%s shows the faults left and the notes, within the budget of one answer', async (task, count) => {
  const calls = server.follow((_, response) => void response.writeHead(401).end('no'));
  const { code, stdout, stderr } = await createProject(files).run([task, 'answer.md', ...flags, '--threads', '1']);
  expect([code, calls.length]).toEqual([1, count]);
  expect(stderr).toContain('note: The LLM gave no decomposition: its server answered 401; check llmKey.\n');
  expect(task === 'check' ? stdout : stderr).toMatch(/^answer\.md:3:/m);
});
