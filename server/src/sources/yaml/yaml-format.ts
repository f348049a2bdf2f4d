import type { Format } from '../source.ts';
import { DEFAULT_YAML_STYLE, renderYaml } from './edit/style.ts';
import { YamlSource } from './yaml-source.ts';

const KEYS =
  'input_schema|inputSchema|toolSpec|defer_loading|tools|functions?|function_?declarations|mcp_servers|output_config|tool_?choice|tool_?use_?id|searches';
const COLON = String.raw`\\?['"]? {0,9}:`;

export const YAML_FORMAT: Format = {
  name: 'YAML',
  extensions: ['yaml', 'yml'],
  languages: ['yaml'],
  checkedByEditors: [],
  mark: new RegExp(
    [
      String.raw`\b(?:${KEYS})${COLON}`,
      // Much other YAML has parameters, but not as one schema.
      String.raw`\bparameters${COLON}(?: {1,9}\*|[^]{0,150}?\b(?:properties${COLON}|type${COLON} {1,9}['"]?(?:object|dict)))`,
      String.raw`\btype${COLON} {1,9}['"]?(?:mcp_toolset|\w{0,7}tool_(?:use|addition|removal)\b|tool_search_tool_|\w{1,30}_20\d{6})`,
    ].join('|'),
    'i',
  ),
  open: (buffer, path) => new YamlSource(buffer, path),
  write: (tools) => `${renderYaml([...tools], DEFAULT_YAML_STYLE, 'block')}\n`,
};
