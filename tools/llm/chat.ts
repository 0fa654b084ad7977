import type { BaseChatModel } from '@langchain/core/language_models/chat_models';

export interface ChatRequest {
  instructions: string;
  input: string;
  /** The reply's JSON schema. */
  schema: Record<string, unknown>;
  maxTokens: number;
  signal: AbortSignal;
}

export interface ChatChunk {
  text: string;
  usage?: { input_tokens: number; output_tokens: number } | undefined;
}

/** One call, never retried. It streams, so that an endless reply can be cut off. */
export type Chat = (request: ChatRequest) => AsyncIterable<ChatChunk>;

/** A failure whose message may go into a report: a server's own message can echo the key or the text. */
export class ChatError extends Error {}

/** `invoke` and `stream` run LangChain's callbacks, which the environment can point at LangSmith or the console. */
export async function* streamChat<Model extends BaseChatModel>(
  model: Model,
  { instructions, input }: ChatRequest,
  options: Model['ParsedCallOptions'],
): AsyncGenerator<ChatChunk> {
  const { AIMessageChunk, HumanMessage, SystemMessage } = await import('@langchain/core/messages');
  const messages = [new SystemMessage(instructions), new HumanMessage(input)];
  for await (const { message } of model._streamResponseChunks(messages, options)) {
    yield { text: message.text, usage: AIMessageChunk.isInstance(message) ? message.usage_metadata : undefined };
  }
}
