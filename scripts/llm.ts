import { messageOf } from '../domain/errors.ts';
import { startLlms } from './llm/start-llms.ts';

try {
  if (process.stderr.isTTY) console.error('Setting up Ollama and llama.cpp; a first run downloads about 500 MB.');
  const { ollama, llamaCpp, stop } = await startLlms();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void stop());
  for (const { llmApi, llmUrl, llmModel } of [ollama, llamaCpp]) {
    console.log(`--llm-api ${llmApi} --llm-url ${llmUrl} --llm-model ${llmModel}`);
  }
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
