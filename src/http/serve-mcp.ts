import type { McpHttpHandler } from '@modelcontextprotocol/server';
import type { Handler } from 'hono';
import type { Factmend } from '../create-factmend.ts';

/** MCP over Streamable HTTP, loaded on first use. It keeps no sessions, so there is nothing to close. */
export function serveMcp(factmend: Factmend, maxRequestBodySize: number): Handler {
  let handler: Promise<McpHttpHandler> | undefined;
  async function open() {
    const { createMcpHandler } = await import('@modelcontextprotocol/server');
    const { createMcpServer } = await import('../mcp/create-mcp-server.ts');
    return createMcpHandler(() => createMcpServer(factmend), { maxRequestBodySize });
  }
  return async (context) => {
    handler ??= open();
    return (await handler).fetch(context.req.raw);
  };
}
