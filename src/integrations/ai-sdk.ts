import type { LanguageModelMiddleware } from 'ai';
import { type GuardOptions, guardSchema } from '../../domain/chat.ts';
import { parseInput } from '../../domain/errors.ts';
import { createConversation, objectOf, stringOf } from '../chat/content.ts';
import { guardReplies } from '../chat/guard-replies.ts';
import { createLanes, type Lanes, wholeLanes } from '../chat/lanes.ts';
import { relay, type Sink } from '../chat/relay.ts';
import type { Factmend } from '../factmend.ts';

type WrapStream = NonNullable<LanguageModelMiddleware['wrapStream']>;
type Params = Parameters<WrapStream>[0]['params'];
type Part = Awaited<ReturnType<WrapStream>>['stream'] extends ReadableStream<infer Own> ? Own : never;
type Finish = Pick<Extract<Part, { type: 'finish' }>, 'finishReason' | 'providerMetadata'>;

/** For `wrapLanguageModel`. A call's own options go in `providerOptions.factmend`. */
export function factmendMiddleware(factmend: Factmend, options: GuardOptions = {}): LanguageModelMiddleware {
  parseInput(guardSchema, options, 'middleware options');
  function repliesTo(params: Params) {
    const guard = parseInput(
      guardSchema,
      { ...options, ...params.providerOptions?.factmend },
      'providerOptions.factmend',
    );
    return guardReplies(factmend, conversationOf(params), guard);
  }

  return {
    specificationVersion: 'v3',
    async wrapGenerate({ doGenerate, params }) {
      const lanes = wholeLanes(repliesTo(params), params.abortSignal);
      const result = await doGenerate();
      const content = result.content.map(async (part, at) =>
        part.type === 'text' ? { ...part, text: (await lanes.settle(String(at), part.text))?.text ?? '' } : part,
      );
      return withReport({ ...result, content: await Promise.all(content) }, lanes);
    },

    async wrapStream({ doStream, params }) {
      const replies = repliesTo(params);
      const { stream, ...rest } = await doStream();
      async function work(sink: Sink<Part>) {
        const lanes = createLanes(replies, sink);
        const reader = stream.getReader();
        sink.signal.addEventListener('abort', () => reader.cancel().catch(() => {}));
        for (let read = await reader.read(); !read.done; read = await reader.read()) {
          const part = read.value;
          if (part.type === 'text-delta' && part.delta) {
            lanes.push(part.id, part.delta, (delta) => sink.send({ ...part, delta }));
            continue;
          }
          if (part.type === 'text-end') await lanes.close(part.id);
          if (part.type === 'finish' || part.type === 'error') await lanes.closeAll();
          sink.send(part.type === 'finish' ? withReport(part, lanes) : part);
        }
        await lanes.closeAll();
      }
      return { ...rest, stream: relay(work, (error) => ({ type: 'error', error }), params.abortSignal) };
    },
  };
}

function withReport<Own extends Finish>(finish: Own, lanes: Lanes): Own {
  const summary = lanes.summary();
  if (!summary) return finish;
  const { finishReason } = finish;
  const isFiltered = summary.blocked && finishReason.unified !== 'tool-calls';
  return {
    ...finish,
    finishReason: isFiltered ? { ...finishReason, unified: 'content-filter' } : finishReason,
    providerMetadata: { ...finish.providerMetadata, factmend: JSON.parse(JSON.stringify(summary)) },
  };
}

function conversationOf({ prompt, responseFormat, tools = [], providerOptions = {} }: Params) {
  const isStored = (own: object) => ['previousResponseId', 'conversation', 'cachedContent'].some((key) => key in own);
  const { conversation, add } = createConversation({
    isStructured: responseFormat?.type === 'json',
    hasUnread: tools.some(({ type }) => type !== 'function') || Object.values(providerOptions).some(isStored),
  });
  for (const { role, content } of prompt) {
    const parts = typeof content === 'string' ? [] : content;
    if (role !== 'tool') add(role, parts.length ? parts.filter(({ type }) => type !== 'tool-result') : content);
    for (const part of parts) {
      if (part.type !== 'tool-result') continue;
      const { type, value, reason } = objectOf(part.output);
      const result = /json$/.test(stringOf(type)) ? JSON.stringify(value) : (value ?? reason);
      add('tool', result, { name: part.toolName, failed: /^(?:error|execution-denied)/.test(stringOf(type)) });
    }
  }
  return conversation;
}
