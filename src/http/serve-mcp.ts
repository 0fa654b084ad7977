import type { McpHttpHandler } from '@modelcontextprotocol/server';
import type { Handler } from 'hono';
import { FactmendError } from '../../domain/errors.ts';
import { limitJson } from '../../tools/documents/parse-json.ts';
import type { Factmend } from '../factmend.ts';
import type { AppEnv } from './app-env.ts';
import { readBodyText } from './read-body.ts';

/** MCP over Streamable HTTP, loaded on first use. It keeps no sessions, so there is nothing to close. */
export function serveMcp(maxRequestBodySize: number): Handler<AppEnv> {
  const handlers = new WeakMap<Factmend, Promise<McpHttpHandler>>();
  async function open(factmend: Factmend) {
    const { createMcpHandler } = await import('@modelcontextprotocol/server');
    const { createMcpServer } = await import('../mcp/create-mcp-server.ts');
    return createMcpHandler(() => createMcpServer(factmend), { maxRequestBodySize });
  }
  return async (context) => {
    const { factmend } = context.var;
    const handler = handlers.get(factmend) ?? open(factmend);
    handlers.set(factmend, handler);
    const { raw } = context.req;
    if (raw.method !== 'POST') return (await handler).fetch(raw);
    const body = await readBodyText(context);
    limitJson(body);
    const { url, method, headers, signal } = raw;
    // The SDK takes an abort for a client that has left, and ends in silence. A deadline or a shutdown is the tool's to tell.
    const left = new AbortController();
    signal.addEventListener('abort', () => signal.reason instanceof FactmendError || left.abort());
    return (await handler).fetch(new Request(url, { method, headers, signal: left.signal, body }));
  };
}
