import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { afterAll } from 'vitest';

export interface Call {
  path: string;
  headers: Record<string, unknown>;
  body: any;
  /** The prompt's tag and the items inside it. */
  tag: string;
  items: any[];
  closed: Promise<unknown>;
}

/** Gives the reply as text or as its results, or else answers the request itself and gives undefined. */
export type Script = (call: Call, response: ServerResponse) => string | object[] | undefined;

/** One piece of a streamed reply, as OpenAI's and Ollama's references give it. */
export function pieceOf({ path }: Call, content: string): string {
  return path === '/api/chat'
    ? `${JSON.stringify({ message: { role: 'assistant', content }, done: false })}\n`
    : `data: ${JSON.stringify({ choices: [{ index: 0, delta: { role: 'assistant', content } }] })}\n\n`;
}

function endOf({ path }: Call): string {
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
  const last = { message: { role: 'assistant', content: '' }, done: true, prompt_eval_count: 100, eval_count: 20 };
  return path === '/api/chat'
    ? `${JSON.stringify(last)}\n`
    : `data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`;
}

/** A scripted model behind both APIs on loopback, closed after the file's tests. */
export async function startScriptedLlm() {
  let script: Script = () => [];
  let calls: Call[] = [];
  const server = createServer(async (request, response) => {
    const sent = Buffer.concat(await request.toArray()).toString();
    const body = /^\/(?:api\/chat|v1\/chat\/completions)$/.test(request.url ?? '') ? JSON.parse(sent) : undefined;
    const [, tag = '', items = '[]'] = /^<(\w+)>\n(.*)\n<\/\1>$/s.exec(body?.messages.at(-1).content) ?? [];
    const { url: path = '', headers } = request;
    const call = { path, headers, body, tag, items: JSON.parse(items), closed: once(response, 'close') };
    calls.push(call);
    if (!body) return response.writeHead(404).end();
    const reply = script(call, response);
    if (reply === undefined) return;
    const text = typeof reply === 'string' ? reply : JSON.stringify({ results: reply });
    response.end(pieceOf(call, text.slice(0, 9)) + pieceOf(call, text.slice(9)) + endOf(call));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterAll(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as any).port}`;
  return {
    origin,
    openai: { llmModel: 'scripted', llmUrl: `${origin}/v1` },
    ollama: { llmModel: 'scripted', llmUrl: origin, llmApi: 'ollama' as const },
    /** Gives the list that the calls from now on go into. */
    follow(next: Script): Call[] {
      [script, calls] = [next, []];
      return calls;
    },
  };
}

export const rewritingTo =
  (...sentences: string[]): Script =>
  ({ tag }) =>
    tag === 'faults' ? sentences.map((sentence, at) => ({ id: at + 1, sentence })) : [];

export const splittingInto =
  (parts: string[], queries: string[] = []): Script =>
  ({ tag }) =>
    tag === 'sentences' ? [{ id: 1, parts, queries }] : [];
