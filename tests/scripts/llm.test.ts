import { afterAll, describe, expect, it } from 'vitest';
import { decomposePrompt } from '../../prompts/decompose.ts';
import { UnavailableError } from '../../scripts/conda-install.ts';
import { startLlms } from '../../scripts/llm/start-llms.ts';
import { openLlm } from '../../src/open-llm.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { createProject } from '../src/cli/run-cli.ts';

const llms = await startLlms().catch((error) => {
  if (!(error instanceof UnavailableError)) throw error;
  console.warn(`Skipping the tests that need a real LLM. ${error.message}`);
});
afterAll(() => llms?.stop());

const SOURCE = 'The Orel mill was built in 1820. It grinds rye for local bakers.';
const WRONG = 'The Orel mill turns imported barley into beer for bakers.';

describe.runIf(llms).each(['ollama', 'llamaCpp'])('a real %s', (name) => {
  const settings = { ...llms?.[name], llmSeconds: 100 };

  it('holds its reply to the schema, and counts the tokens', async () => {
    const llm = openLlm(resolveSettings({ ...settings, llmTokens: 700 }))();
    const [reply] = await llm.ask(decomposePrompt, [{ sentence: WRONG }]);
    expect(llm.usage()).toMatchObject({ calls: 1, notes: [] });
    expect(reply).toMatchObject({ parts: expect.any(Array), queries: expect.any(Array) });
  });

  it('is asked for a rewrite by the CLI, and does no harm', async () => {
    const { run } = createProject({ 'answer.md': `${WRONG} It was built in 1802.`, 'source.txt': SOURCE });
    const flags = ['--llm-api', settings.llmApi, '--llm-url', settings.llmUrl, '--llm-model', settings.llmModel];
    const limits = ['--llm-calls', '1', '--llm-tokens', '600', '--llm-seconds', '100', '--threads', '1'];
    const { stdout, stderr } = await run([
      'repair',
      'answer.md',
      '--source',
      'source.txt',
      '--json',
      ...flags,
      ...limits,
    ]);
    const { repair, llm } = JSON.parse(stdout);
    expect(llm.calls).toBe(1);
    expect(llm.notes.join()).not.toMatch(/gave no/);
    expect(stderr).toBe(llm.notes.map((note) => `note: ${note}\n`).join(''));
    expect(repair.text).toMatch(
      /^The Orel mill (?:turns imported barley into beer|grinds rye) for (?:local )?bakers\. It was built in 1820\.$/,
    );
  });
});
