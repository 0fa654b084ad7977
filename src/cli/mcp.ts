import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { FactmendError } from '../../domain/errors.ts';
import { MAX_REQUEST_BYTES } from '../../domain/request.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { createMcpServer } from '../mcp/create-mcp-server.ts';
import { EXIT } from './exit-code.ts';
import { megabytes, printMessage } from './terminal.ts';
import { withFactmend } from './with-factmend.ts';

/** No model is loaded until a tool needs it: hosts start their servers early, and give them little time to answer. */
export async function mcp(flags: SettingsInput): Promise<number> {
  if (process.stdin.isTTY) printMessage('Waiting for an MCP host on standard input; end with Ctrl-D.');
  await withFactmend(flags, async (factmend) => {
    const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_REQUEST_BYTES });
    serveStdio(() => createMcpServer(factmend), { transport });
    // The SDK's handle does not say when the connection ends.
    const tearDown = transport.onclose;
    await new Promise<void>((resolve) => {
      transport.onclose = () => resolve(tearDown?.());
    });
  });
  if (process.stdin.readableEnded) return EXIT.clean;
  process.stdin.destroy();
  throw new FactmendError('too-large', `A message was over ${megabytes(MAX_REQUEST_BYTES)}. Send fewer sources.`);
}
