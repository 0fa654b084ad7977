import { type Chat, ChatError, type ChatRequest, streamChat } from './chat.ts';

export interface LlmServer {
  api: 'openai' | 'ollama';
  url: string;
  model: string;
  key: string | undefined;
  enforcesSchema: boolean;
  /** In tokens. Ollama silently cuts a prompt to a small window unless it is told a size. */
  context: number;
  fetch: typeof fetch;
}

const ADVICE: Record<number, string> = {
  400: 'lower llmTokens if its context is small, or turn llmSchema off if it cannot enforce a JSON schema',
  401: 'check llmKey',
  403: 'check llmKey',
  404: "check llmModel, llmApi and llmUrl (an OpenAI-compatible address usually ends in /v1, and Ollama's does not)",
  429: 'its rate limit or quota is used up',
};

/** Chats with a server through LangChain's client for its API. */
export function createServerChat(server: LlmServer): Chat {
  return async function* (request) {
    try {
      yield* (server.api === 'ollama' ? askOllama : askOpenAi)(server, request, createSender(server, request.signal));
    } catch (error) {
      // OpenAI's client wraps what its fetch throws.
      throw error instanceof Error && error.cause instanceof ChatError ? error.cause : error;
    }
  };
}

async function* askOpenAi({ url, model, enforcesSchema }: LlmServer, request: ChatRequest, send: typeof fetch) {
  const { ChatOpenAICompletions } = await import('@langchain/openai');
  const { schema, maxTokens, signal } = request;
  // No temperature is set, since reasoning models refuse one.
  const client = new ChatOpenAICompletions({
    model,
    maxTokens,
    maxRetries: 0,
    apiKey: 'set by the sender',
    configuration: { baseURL: url, fetch: send, logLevel: 'off' },
  });
  const format = { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } } as const;
  yield* streamChat(client, request, { signal, ...(enforcesSchema && { response_format: format }) });
}

async function* askOllama(
  { url, model, enforcesSchema, context }: LlmServer,
  request: ChatRequest,
  send: typeof fetch,
) {
  const { ChatOllama } = await import('@langchain/ollama');
  const { schema, maxTokens, signal } = request;
  const client = new ChatOllama({
    model,
    baseUrl: url,
    fetch: send,
    temperature: 0,
    think: false,
    numCtx: context,
    numPredict: maxTokens,
  });
  yield* streamChat(client, request, { signal, ...(enforcesSchema && { format: schema }) });
}

/** Sends the client's body alone: the clients fill their headers from the environment, other keys included. */
function createSender({ fetch: send, key }: LlmServer, signal: AbortSignal): typeof fetch {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return async (url, init) => {
    // A redirect would take the text to an address that the user never named.
    const options = { method: 'POST', body: init?.body ?? null, headers, signal, redirect: 'manual' } as const;
    const response = await send(url, options).catch(() => {
      throw new ChatError('its server could not be reached; check llmUrl');
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const { status } = response;
    const advice = status < 400 ? 'set llmUrl to the address that it redirects to' : ADVICE[status];
    throw new ChatError(`its server answered ${status}${advice ? `; ${advice}` : ''}`);
  };
}
