const docs = (title: string, path: string): string => `[${title}](https://platform.claude.com/docs/en/${path})`;
const toolUse = (title: string, page: string): string => docs(title, `agents-and-tools/tool-use/${page}`);

export const EVIDENCE = {
  search: toolUse('Tool search tool', 'tool-search-tool'),
  define: toolUse('Define tools', 'define-tools'),
  reference: toolUse('Tool reference', 'tool-reference'),
  serverTools: toolUse('Server tools', 'server-tools'),
  programmatic: toolUse('Programmatic tool calling', 'programmatic-tool-calling'),
  advisor: toolUse('Advisor tool', 'advisor-tool'),
  strict: docs('Structured outputs', 'build-with-claude/structured-outputs'),
  caching: docs('Prompt caching', 'build-with-claude/prompt-caching'),
  systemMessages: docs('Mid-conversation system messages', 'build-with-claude/mid-conversation-system-messages'),
  features: docs('Features overview', 'build-with-claude/overview'),
  mcp: docs('MCP connector', 'agents-and-tools/mcp-connector'),
  errors: docs('Errors', 'api/errors'),
  versions: docs('Versions', 'api/versioning'),
  schemas: '[Tools with invalid input schemas](https://code.claude.com/docs/en/mcp#tools-with-invalid-input-schemas)',
  claudeCode: '[MCP in Claude Code](https://code.claude.com/docs/en/mcp)',
  sdk: 'The types of `@anthropic-ai/sdk`, and public reports of live calls',
  reports: 'Public reports of live calls',
  searchModel: '[The search model](search.md#what-predicts-a-miss)',
  savedSearches: '[Saved searches](saved-searches.md)',
  catalogs: '[Which files count](catalogs.md#which-files-count)',
  budget: '[The token estimate](import-and-budget.md#budget)',
  settings: '[Settings](settings.md)',
  jsonSchema: 'JSON Schema, draft 2020-12',
  json: 'RFC 8259',
};
