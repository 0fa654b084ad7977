import { McpServer } from '@modelcontextprotocol/server';
import { TASK_NAMES, TASKS, type TaskShape } from '../../domain/tasks.ts';
import manifest from '../../package.json' with { type: 'json' };
import { MCP_INSTRUCTIONS } from '../../prompts/mcp-instructions.ts';
import type { Factmend } from '../factmend.ts';
import { runTask } from '../run-task.ts';
import { toolSchema } from './tool-schema.ts';

const TOOLS = TASK_NAMES.map((task) => {
  const { summary, request, result, example }: TaskShape = TASKS[task];
  const config = {
    description: `${summary} For example: ${JSON.stringify(example)}`,
    inputSchema: toolSchema(request, 'input'),
    outputSchema: toolSchema(result, 'output'),
    annotations: {
      readOnlyHint: true,
      openWorldHint: 'evidence' in request.shape || 'images' in request.shape || task === 'match',
    },
  };
  return { task, config };
});

/** A tool for each task. The SDK wants a new server for each connection or HTTP request; they share the library. */
export function createMcpServer(factmend: Factmend): McpServer {
  const server = new McpServer(
    { name: 'factmend', version: manifest.version },
    { instructions: MCP_INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const { task, config } of TOOLS) {
    server.registerTool(task, config, async (request, { mcpReq }) => {
      const result = await runTask(factmend, task, request, { signal: mcpReq.signal });
      // Older hosts show a model only the text.
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    });
  }
  return server;
}
