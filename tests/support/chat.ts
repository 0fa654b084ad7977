import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { afterAll, onTestFinished } from 'vitest';
import { sendJson, serveOnLoopback } from './loopback.ts';

/** A home that goes after the file's tests, for a result cache that spares them judging a sentence twice. */
export function scratchHome(): string {
  const home = mkdtempSync(join(tmpdir(), 'factmend-home-'));
  afterAll(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

export const POLICY = 'Unworn items can be returned within 30 days of delivery.';
export const QUESTION = 'How long do I have to return a jacket?';
export const WRONG = 'You can return unworn items within 45 days of delivery. Anything else?';
export const MENDED = WRONG.replace('45', '30');
export const USAGE = { prompt_tokens: 20, completion_tokens: 9, total_tokens: 29 };

/** A choice: its text, or the fields of its message. */
type Choice = string | Record<string, any>;
const tokensOf = (text: string) => text.match(/\s*\S{1,4}|\s+/g) ?? [];

/**
 * A server that speaks OpenAI's two chat APIs as their reference describes them. A stream stops before its last token
 * until `gate` resolves.
 */
export function serveOpenAi(script: (body: any) => Choice[] = () => [WRONG], gate?: Promise<unknown>) {
  return serveOnLoopback(async (response, { url, body: raw }) => {
    response.setHeader('content-type', 'application/json').setHeader('x-request-id', 'req_1');
    if (url?.includes('/models')) return sendJson(response, { object: 'list', data: [{ id: 'm', object: 'model' }] });
    const body = JSON.parse(raw);
    const messages = script(body).map((choice) => (typeof choice === 'string' ? { content: choice } : choice));
    const isChat = url?.includes('/chat/');
    const { whole, events } = isChat ? chatReply(messages) : responsesReply(messages[0].content);
    if (!body.stream) return sendJson(response, whole);
    response.setHeader('content-type', 'text/event-stream');
    const last = events.findLastIndex((event) => event.delta || event.choices?.[0]?.delta.content);
    for (const [at, event] of events.entries()) {
      if (at === last) await gate;
      response.write(`${isChat ? '' : `event: ${event.type}\n`}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(isChat ? 'data: [DONE]\n\n' : '');
  });
}

let replies = 0;

function chatReply(messages: Record<string, any>[]) {
  const base = { id: `chatcmpl-${++replies}`, created: 1, model: 'm', novelty: 'kept' };
  const endingOf = ({ tool_calls }: any) => (tool_calls ? 'tool_calls' : 'stop');
  const chunk = (choices: object[], usage: object | null = null) => ({
    ...base,
    object: 'chat.completion.chunk',
    choices,
    usage,
  });
  const events: any[] = messages.flatMap(({ content, ...rest }, index) => {
    const calls = rest.tool_calls?.map((call: object, at: number) => ({ index: at, ...call }));
    const deltas = [
      { role: 'assistant', content: '' },
      ...tokensOf(content ?? '').map((token) => ({ content: token })),
      ...(Object.keys(rest).length ? [{ ...rest, ...(calls && { tool_calls: calls }) }] : []),
    ];
    return [
      ...deltas.map((delta) => chunk([{ index, delta, finish_reason: null }])),
      chunk([{ index, delta: {}, finish_reason: endingOf(rest) }]),
    ];
  });
  const choices = messages.map((message, index) => ({
    index,
    message: { role: 'assistant', content: null, ...message },
    finish_reason: endingOf(message),
  }));
  return {
    whole: { ...base, object: 'chat.completion', choices, usage: USAGE },
    events: [...events, chunk([], USAGE)],
  };
}

function responsesReply(text: string) {
  const part = { type: 'output_text', text, annotations: [] };
  const item = { type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', content: [part] };
  const usage = { input_tokens: 20, output_tokens: 9, total_tokens: 29 };
  const whole = {
    id: 'resp_1',
    object: 'response',
    created_at: 1,
    model: 'm',
    status: 'completed',
    output: [item],
    usage,
  };
  const place = { item_id: item.id, output_index: 0, content_index: 0 };
  const events: any[] = [
    { type: 'created', response: { ...whole, status: 'in_progress', output: [], usage: null } },
    { type: 'output_item.added', output_index: 0, item: { ...item, status: 'in_progress', content: [] } },
    { type: 'content_part.added', ...place, part: { ...part, text: '' } },
    ...tokensOf(text).map((delta) => ({ type: 'output_text.delta', ...place, delta, logprobs: [] })),
    { type: 'output_text.done', ...place, text, logprobs: [] },
    { type: 'content_part.done', ...place, part },
    { type: 'output_item.done', output_index: 0, item },
    { type: 'completed', response: whole },
  ];
  return {
    whole,
    events: events.map((event, at) => ({ ...event, type: `response.${event.type}`, sequence_number: at })),
  };
}

export function createGate() {
  let open = () => {};
  const gate = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { gate, open };
}

/** Puts an app on 127.0.0.1 until the test ends. */
export async function listen(app: { fetch: (request: Request) => unknown }): Promise<string> {
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }) as Server;
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
