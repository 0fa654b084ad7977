import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel, type BindToolsInput } from '@langchain/core/language_models/chat_models';
import { type AIMessage, AIMessageChunk, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { type Runnable, RunnableBinding } from '@langchain/core/runnables';
import type { Conversation } from '../../domain/chat.ts';
import { createConversation, objectOf, stringOf } from '../chat/content.ts';
import type { Replies } from '../chat/guard-replies.ts';
import { createLanes, wholeLanes } from '../chat/lanes.ts';
import { relay, type Sink } from '../chat/relay.ts';

type Model = Runnable<BaseMessage[], AIMessage>;
type Options = BaseChatModel['ParsedCallOptions'];
type Item = AIMessageChunk | { error: unknown };

/**
 * A model that stands in front of another. An agent streams tokens from its model's callbacks, before any hook has
 * seen them, so only a model can hold a sentence back. The inner one gets none of the agent's callbacks.
 */
export class GuardedChatModel extends BaseChatModel {
  readonly #inner: Model;
  readonly #repliesTo: (messages: BaseMessage[]) => Replies;

  constructor(inner: Model, repliesTo: (messages: BaseMessage[]) => Replies) {
    super({});
    this.#inner = inner;
    this.#repliesTo = repliesTo;
    this.disableStreaming = !!objectOf(inner).disableStreaming;
  }

  _llmType() {
    return 'factmend';
  }

  override get profile() {
    return objectOf(objectOf(this.#inner).profile);
  }

  override bindTools(tools: BindToolsInput[], options?: object) {
    const bind = (model: Model) => (model as unknown as BaseChatModel).bindTools?.(tools, options) ?? model;
    const inner = this.#inner;
    const bound = inner instanceof RunnableBinding ? bind(inner.bound).withConfig(inner.config) : bind(inner);
    return new GuardedChatModel(bound as Model, this.#repliesTo);
  }

  async _generate(messages: BaseMessage[], { signal }: Options): Promise<ChatResult> {
    const lanes = wholeLanes(this.#repliesTo(messages), signal);
    const message = await this.#inner.invoke(messages, { callbacks: [], ...(signal && { signal }) });
    const mend = async (text: string, at = 0) => (await lanes.settle(String(at), text))?.text ?? text;
    const { content } = message;
    const parts =
      typeof content === 'string'
        ? undefined
        : content.map(async (part, at) =>
            part.type === 'text' ? { ...part, text: await mend(stringOf(part.text), at) } : part,
          );
    message.content = parts ? await Promise.all(parts) : await mend(message.text);
    const factmend = lanes.summary();
    if (factmend) message.response_metadata = { ...message.response_metadata, factmend };
    // What a checkpoint saves.
    Object.assign(message.lc_kwargs, { content: message.content, response_metadata: message.response_metadata });
    return { generations: [{ text: message.text, message }] };
  }

  override async *_streamResponseChunks(messages: BaseMessage[], { signal }: Options, run?: CallbackManagerForLLMRun) {
    for await (const item of relay<Item>(
      (sink) => this.#relay(messages, sink),
      (error) => ({ error }),
      signal,
    )) {
      if ('error' in item) throw item.error;
      const chunk = new ChatGenerationChunk({ text: item.text, message: item });
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      yield chunk;
    }
  }

  async #relay(messages: BaseMessage[], sink: Sink<Item>): Promise<void> {
    const lanes = createLanes(this.#repliesTo(messages), sink);
    let id: string | undefined;
    const send = (fields: object) => sink.send(new AIMessageChunk({ content: '', ...(id && { id }), ...fields }));
    for await (const chunk of await this.#inner.stream(messages, { callbacks: [], signal: sink.signal })) {
      const { content, additional_kwargs, response_metadata, usage_metadata, tool_calls } = chunk;
      const { tool_call_chunks } = chunk as Partial<AIMessageChunk>;
      id ??= chunk.id;
      const parts = typeof content === 'string' ? [] : content;
      if (typeof content === 'string') lanes.push('0', content, (text) => send({ content: text }));
      const others = parts.filter((part) => {
        const text = part.type === 'text' ? stringOf(part.text) : '';
        lanes.push(String(part.index ?? 0), text, (checked) => send({ content: [{ ...part, text: checked }] }));
        return !text;
      });
      // A tool call must not overtake the text before it.
      if (tool_call_chunks?.length || tool_calls?.length) await lanes.closeAll();
      const calls = tool_call_chunks?.length ? { tool_call_chunks } : { tool_calls };
      send({ content: others.length ? others : '', additional_kwargs, response_metadata, usage_metadata, ...calls });
    }
    await lanes.closeAll();
    const factmend = lanes.summary();
    if (factmend) send({ response_metadata: { factmend } });
  }
}

export function conversationOf(messages: BaseMessage[], hasUnread: boolean): Conversation {
  const { conversation, add } = createConversation({ hasUnread, isStructured: false });
  for (const message of messages) {
    const role = stringOf(objectOf(message).role) || message.type;
    if (ToolMessage.isInstance(message))
      add('tool', message.content, { name: message.name, failed: message.status === 'error' });
    else
      add(
        /^(?:ai|assistant)$/.test(role) ? 'assistant' : /^(?:system|developer)$/.test(role) ? 'system' : 'user',
        message.content,
      );
  }
  return conversation;
}
