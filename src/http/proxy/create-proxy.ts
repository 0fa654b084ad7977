import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Context } from 'hono';
import { applyEdits, modify } from 'jsonc-parser';
import { extrasSchema, type Guard } from '../../../domain/chat.ts';
import { parseInput } from '../../../domain/errors.ts';
import { isJson, type Json, objectOf } from '../../chat/content.ts';
import { guardReplies, type Replies } from '../../chat/guard-replies.ts';
import { createLanes, wholeLanes } from '../../chat/lanes.ts';
import { relay, type Sink } from '../../chat/relay.ts';
import type { AppEnv } from '../app-env.ts';
import { describeError } from '../errors.ts';
import { readBody, readBodyText } from '../read-body.ts';
import { EVENT_STREAM } from '../send-events.ts';
import { chatCompletions } from './chat-completions.ts';
import type { Dialect } from './dialect.ts';
import { responses } from './responses.ts';
import { type Forward, headersToPass, upstreamFailed } from './upstream.ts';

const EXAMPLE = { model: 'gpt-4o-mini', messages: [{ role: 'user', content: 'Hello' }] };

/** The handlers of the OpenAI-compatible routes. */
export function createProxy(forward: Forward, guard: Guard) {
  const isShadow = guard.mode === 'shadow';

  const chat = (dialect: Dialect) => async (context: Context<AppEnv>) => {
    const { raw } = context.req;
    const request = objectOf(await readBody(context, EXAMPLE));
    const extras = parseInput(extrasSchema, request.factmend ?? {}, '`factmend` field');
    const sources = [...(guard.sources ?? []), ...(extras.sources ?? [])];
    const replies = guardReplies(context.var.factmend, dialect.read(request), { ...guard, ...extras, sources });

    // The rest goes on as it was written, since a 64-bit seed would not survive parsing.
    const written = await readBodyText(context);
    const body = 'factmend' in request ? applyEdits(written, modify(written, ['factmend'], undefined, {})) : written;
    const response = await forward(context, body);
    if (!response.ok || !response.body) return passOn(response);

    const headers = headersToPass(response.headers);
    const init = { status: response.status, headers };
    if (headers.get('content-type')?.startsWith(EVENT_STREAM)) {
      const source = response.body;
      const describe = (error: unknown) => {
        const told = { type: 'error', ...describeError(error as Error, context) };
        return dialect === responses ? format({ ...told, error: told }) : format({ error: told });
      };
      headers.set('x-accel-buffering', 'no');
      if (replies.isSkipped && !isShadow) headers.set('x-factmend-verdict', 'unchecked');
      const events = relay((sink) => relayEvents(source, dialect, replies, sink), describe, raw.signal);
      return new Response(events.pipeThrough(new TextEncoderStream()), init);
    }

    const text = await response.text().catch(() => Promise.reject(upstreamFailed('broke off')));
    const reply = parse(text);
    if (!reply && !isShadow) throw upstreamFailed('sent a reply that is not a JSON object');
    const lanes = wholeLanes(replies, raw.signal);
    await dialect.mend(reply ?? {}, lanes);
    const summary = lanes.summary();
    if (!isShadow) headers.set('x-factmend-verdict', summary?.verdict ?? 'unchecked');
    if (!isShadow) headers.set('x-factmend-edits', String(summary?.edits ?? 0));
    return new Response(summary ? JSON.stringify({ ...reply, factmend: summary }) : text, init);
  };

  return {
    chatCompletions: chat(chatCompletions),
    responses: chat(responses),
    models: async (context: Context<AppEnv>) => passOn(await forward(context)),
  };
}

function passOn({ body, status, headers }: Response): Response {
  return new Response(body, { status, headers: headersToPass(headers) });
}

async function relayEvents(source: ReadableStream<Uint8Array>, dialect: Dialect, replies: Replies, sink: Sink<string>) {
  const lanes = createLanes(replies, sink);
  let isNamed = false;
  const events = dialect.stream(lanes, (event) => sink.send(format(event, isNamed)), replies.passes);
  const arrived: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => arrived.push(event),
    onComment: (comment) => sink.send(`: ${comment}\n\n`),
  });
  const end = async () => {
    await lanes.closeAll();
    events.end();
  };

  /** Whether the stream is done. */
  async function take(text: string): Promise<boolean> {
    parser.feed(text);
    for (const { event, data } of arrived.splice(0)) {
      const json = parse(data);
      isNamed = !!event;
      if (json) await events.take(json);
      else {
        if (data === '[DONE]') await end();
        sink.send(`${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`);
        if (data === '[DONE]') return true;
      }
    }
    return false;
  }

  const reader = source.pipeThrough(new TextDecoderStream()).getReader();
  sink.signal.addEventListener('abort', () => reader.cancel().catch(() => {}));
  for (;;) {
    const read = await reader.read().catch(() => undefined);
    // A last event may lack its blank line.
    if (await take(read?.value ?? (read ? '\n\n' : ''))) return reader.cancel();
    if (read && !read.done) continue;
    await end();
    if (!read) throw upstreamFailed('broke off');
    return;
  }
}

function parse(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJson(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function format(event: Json, isNamed = true): string {
  return `${isNamed && event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
