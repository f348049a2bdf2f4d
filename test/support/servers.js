// The source of small MCP servers. A tool with `computed` has that expression for its description.
export const TRACK = { name: 'track_parcel', description: 'Track a parcel, and tell when it will arrive.' };
export const LABEL = { name: 'print_label', description: 'Print a shipping label for an order that is packed.' };

export function typeScriptServer(...tools) {
  const calls = tools.map(
    ({ name, description, computed }) =>
      `server.registerTool('${name}', {\n  description: ${computed ?? `'${description}'`},\n}, handle);\n`,
  );
  return `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\nconst server = new McpServer({});\n${calls.join('')}`;
}

export function pythonServer(...tools) {
  const functions = tools.map(({ name, description, computed }) =>
    computed
      ? `\n@mcp.tool(description=${computed})\ndef ${name}():\n    pass\n`
      : `\n@mcp.tool()\ndef ${name}():\n    """${description}"""\n`,
  );
  return `from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("depot")\n${functions.join('')}`;
}
