import type { CommandGroup } from './command-group.ts';

export const addMcpCommand: CommandGroup = (program, { setExitCode, addSettings }) => {
  const mcp = program
    .command('mcp')
    .description('offer every task as an MCP tool, on standard input and output')
    .action(async (flags) => setExitCode(await (await import('../mcp.ts')).mcp(flags)));
  addSettings(mcp);
};
