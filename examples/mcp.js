import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

// In a clone: node examples/mcp.js. Once factmend is installed, the command is `factmend mcp`.
const client = new Client({ name: 'example', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: 'node', args: ['dist/cli.js', 'mcp'], env: process.env }));

const { structuredContent } = await client.callTool({
  name: 'repair',
  arguments: { text: 'You can return a jacket within 45 days.', sources: ['Jackets can be returned within 30 days.'] },
});
console.log(structuredContent.repair.text);
await client.close();
