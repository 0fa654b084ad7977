import { z } from 'zod';
import type { Llm, LlmUsage, Prompt } from '../../domain/llm.ts';
import { countLeading } from '../text/count-leading.ts';
import { type Chat, ChatError, type ChatRequest } from './chat.ts';

export interface Budget {
  calls: number;
  tokens: number;
  seconds: number;
}

/** Every model allows a reply of this length, and it leaves a reasoning model room to think. */
const MAX_REPLY_TOKENS = 4096;
/** Of a call's tokens. The rest is for the reply. */
const PROMPT_SHARE = 2 / 3;
/** A reply with more characters than this for each token that it was allowed has overrun its limit. */
const MAX_TOKEN_LENGTH = 6;

/** On the high side for most languages and tokenizers. */
const estimateTokens = (text: string) => Math.ceil(new TextEncoder().encode(text).length / 3);

/** Keeps the calls for one answer within its budgets, and turns each failure into a note. */
export function createBudgetedLlm(chat: Chat, budget: Budget, signal?: AbortSignal): Llm {
  const used: LlmUsage = { calls: 0, inputTokens: 0, outputTokens: 0, seconds: 0, notes: [] };

  /** What a failed call took counts too. */
  async function call(request: Omit<ChatRequest, 'signal'>, seconds: number): Promise<string> {
    signal?.throwIfAborted();
    const own = new AbortController();
    const stopped = new Promise<never>((_, reject) => {
      own.signal.addEventListener('abort', () => reject(own.signal.reason));
    });
    const abort = () => own.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    const timer = setTimeout(() => own.abort(new ChatError('it took too long; raise llmSeconds')), seconds * 1000);
    const started = performance.now();
    const reply = { text: '', inputTokens: 0, outputTokens: 0 };

    async function read(): Promise<string> {
      for await (const { text, usage } of chat({ ...request, signal: own.signal })) {
        reply.text += text;
        reply.inputTokens += asCount(usage?.input_tokens);
        reply.outputTokens += asCount(usage?.output_tokens);
        if (reply.text.length > MAX_TOKEN_LENGTH * request.maxTokens) throw new ChatError('its reply was too long');
      }
      return reply.text;
    }

    try {
      return await Promise.race([stopped, read()]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      own.abort();
      used.calls++;
      used.inputTokens += reply.inputTokens || estimateTokens(request.instructions + request.input);
      used.outputTokens += reply.outputTokens || estimateTokens(reply.text);
      used.seconds += (performance.now() - started) / 1000;
    }
  }

  return {
    async ask(prompt, items, options) {
      if (!items.length) return [];
      const { name, instructions } = prompt;
      const sharers = options?.leaveHalf ? 2 : 1;
      const tokens = Math.floor((budget.tokens - used.inputTokens - used.outputTokens) / sharers);
      const seconds = (budget.seconds - used.seconds) / sharers;
      if (used.calls + sharers > budget.calls || seconds <= 0) {
        used.notes.push(`The LLM was not asked for ${name}; raise ${seconds > 0 ? 'llmCalls' : 'llmSeconds'}.`);
        return [];
      }

      const numbered = items.map((item, at) => ({ id: at + 1, ...item }));
      const sizeOf = (count: number) => estimateTokens(instructions + prompt.input(numbered.slice(0, count)));
      const count = countLeading(numbered, ({ id }) => sizeOf(id) <= PROMPT_SHARE * tokens);
      if (count < items.length) {
        used.notes.push(`The LLM was asked for ${name} of ${count} of ${items.length} sentences; raise llmTokens.`);
      }
      if (!count) return [];

      const asked = numbered.slice(0, count);
      const maxTokens = Math.min(MAX_REPLY_TOKENS, tokens - sizeOf(count));
      const request = { instructions, input: prompt.input(asked), schema: z.toJSONSchema(prompt.reply), maxTokens };
      try {
        const { results } = parseReply(prompt, await call(request, seconds));
        return asked.map(({ id }) => results.find((result) => result.id === id));
      } catch (error) {
        signal?.throwIfAborted();
        const cause = error instanceof ChatError ? error.message : 'its reply broke off; check llmApi and its server';
        used.notes.push(`The LLM gave no ${name}: ${cause}.`);
        return [];
      }
    },
    note: (note) => void used.notes.push(note),
    usage: () => ({ ...used, seconds: Math.round(used.seconds * 1000) / 1000 }),
  };
}

function asCount(reported: unknown): number {
  return z.int().min(0).safeParse(reported).data ?? 0;
}

/** Where the server enforces no schema, models put their reasoning or a code fence round the JSON. */
function parseReply<Item, Result>({ reply }: Prompt<Item, Result>, text: string) {
  const answer = text.split('</think>').at(-1) ?? '';
  try {
    return reply.parse(JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1)));
  } catch {
    throw new ChatError('its reply was cut short, or was not the JSON asked for');
  }
}
