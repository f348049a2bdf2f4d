import type { Format } from '../source.ts';
import { JsonSource } from './json-source.ts';

export const JSON_FORMAT: Format = {
  name: 'JSON',
  extensions: ['json', 'jsonc', 'jsonl'],
  languages: ['json', 'jsonc', 'jsonl'],
  checkedByEditors: ['json', 'jsonc'],
  mark: /"(?:(?:input_schema|inputSchema|toolSpec|defer_loading|tools|languageModelTools|function_?[dD]eclarations|mcp_servers|output_config|tool_choice|toolChoice|tool_use_id|toolUseId|searches)\\?"\s{0,9}:|(?:parameters|function)"\s{0,9}:\s{0,60}\{|type"\s{0,9}:\s{0,9}"(?:function"|mcp_toolset"|\w{0,7}tool_(?:use|addition|removal)"|tool_search_tool_|\w{1,30}_20\d{6}"))/,
  open: (buffer, path) => new JsonSource(buffer, path),
  write: (tools, path) =>
    `${path.endsWith('.jsonl') ? tools.map((tool) => JSON.stringify(tool)).join('\n') : JSON.stringify(tools, undefined, 2)}\n`,
};
