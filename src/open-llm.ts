import { FactmendError } from '../domain/errors.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { Settings } from '../domain/settings.ts';
import { createBudgetedLlm } from '../tools/llm/budgeted-llm.ts';
import { createServerChat } from '../tools/llm/server-chat.ts';
import { isLoopback } from './is-loopback.ts';
import { proxyFetch } from './proxy-fetch.ts';

const LOCAL_OLLAMA = 'http://127.0.0.1:11434';

export const llmUrlOf = ({ llmApi, llmUrl }: Settings) => llmUrl ?? (llmApi === 'ollama' ? LOCAL_OLLAMA : undefined);

/** Undefined when no LLM is configured. A key alone configures none: it has no flag, so it stays in the environment. */
export function openLlm(settings: Settings): OpenLlm | undefined {
  const { llmApi: api, llmModel: model } = settings;
  const url = llmUrlOf(settings);
  if (!model && !url) return undefined;
  if (!model) throw incomplete("llmModel (--llm-model, FACTMEND_LLM_MODEL) to the model's name on its server");
  if (!url) {
    throw incomplete(
      'llmUrl (--llm-url, FACTMEND_LLM_URL) to an address such as https://api.openai.com/v1, or llmApi to ollama',
    );
  }
  const chat = createServerChat({
    api,
    url,
    model,
    key: settings.llmKey,
    enforcesSchema: settings.llmSchema,
    context: settings.llmTokens,
    // Text for a server on this machine must not go out to a proxy.
    fetch: isLoopback(url) ? fetch : proxyFetch,
  });
  const budget = { calls: settings.llmCalls, tokens: settings.llmTokens, seconds: settings.llmSeconds };
  return (signal) => createBudgetedLlm(chat, budget, signal);
}

/** Undefined when there is no LLM, or it runs on this machine. */
export function remoteLlmHost({ llmUrl }: Settings): string | undefined {
  return llmUrl && !isLoopback(llmUrl) ? new URL(llmUrl).host : undefined;
}

function incomplete(fix: string): FactmendError {
  return new FactmendError('invalid-input', `The LLM's settings are incomplete: set ${fix}.`);
}
