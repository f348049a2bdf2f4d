// The table is typed from the SDK's union, so after an upgrade the type checker names each new type and field.
import type * as Beta from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Json } from '../shared/json.ts';
import type { SearchMode } from '../shared/search.ts';
import { allOf, type Fields, type FieldsOf } from './shape.ts';
import * as fields from './fields.ts';

interface Facts {
  doc: string;
  /** A server tool runs, and can bill, without the caller doing anything. */
  runsOn: 'server' | 'client';
  search?: SearchMode;
  needsBetaHeader?: true;
  /** A client toolset's members, and the tool name that it takes up. */
  members?: readonly string[];
  reserves?: string;
  offByDefault?: readonly string[];
}

export interface BuiltInType extends Facts {
  /** The name that the type demands. Toolsets have none. */
  name?: string;
  fields: Fields;
}

type SdkBuiltIn = Exclude<Beta.BetaToolUnion, Beta.BetaTool>;
type Table = {
  [Tool in SdkBuiltIn as Tool['type']]: Facts &
    (Tool extends { name: infer Name } ? { name: Name } : { name?: never }) & {
      fields: FieldsOf<Tool, 'type' | 'name'>;
    };
};

type ComputerMember = keyof Beta.BetaComputerToolsetConfigs;
const SHARED_MEMBERS = {
  double_click: 1,
  hold_key: 1,
  key: 1,
  left_click: 1,
  left_click_drag: 1,
  left_mouse_down: 1,
  left_mouse_up: 1,
  middle_click: 1,
  mouse_move: 1,
  right_click: 1,
  screenshot: 1,
  scroll: 1,
  triple_click: 1,
  type: 1,
  wait: 1,
  zoom: 1,
} as const;
const COMPUTER_MEMBERS = allOf<ComputerMember>({ ...SHARED_MEMBERS, cursor_position: 1 });
const BROWSER_MEMBERS = allOf<keyof Beta.BetaBrowserToolsetConfigs>({
  ...SHARED_MEMBERS,
  close_tab: 1,
  file_upload: 1,
  find: 1,
  form_input: 1,
  get_page_text: 1,
  hover: 1,
  javascript_exec: 1,
  list_tabs: 1,
  navigate: 1,
  new_tab: 1,
  read_console: 1,
  read_network: 1,
  read_page: 1,
  scroll_to: 1,
  switch_tab: 1,
});

const {
  CLIENT_TOOL,
  COMMON,
  COMPUTER,
  WEB_FETCH,
  WEB_SEARCH,
  enable_zoom,
  max_characters,
  response_inclusion,
  use_cache,
} = fields;
const bm25 = {
  name: 'tool_search_tool_bm25',
  search: 'bm25',
  runsOn: 'server',
  fields: COMMON,
  doc: 'Claude finds deferred tools with a query in plain words.',
} as const;
const regex = {
  name: 'tool_search_tool_regex',
  search: 'regex',
  runsOn: 'server',
  fields: COMMON,
  doc: 'Claude finds deferred tools with a Python regular expression.',
} as const;
const webSearch = { name: 'web_search', runsOn: 'server', fields: WEB_SEARCH, doc: 'Searches the web.' } as const;
const webFetch = { name: 'web_fetch', runsOn: 'server', fields: WEB_FETCH, doc: 'Fetches a page or a PDF.' } as const;
const codeExecution = {
  name: 'code_execution',
  runsOn: 'server',
  fields: COMMON,
  doc: 'Runs code in a sandbox.',
} as const;
const bash = { name: 'bash', runsOn: 'client', fields: CLIENT_TOOL, doc: 'Asks you to run shell commands.' } as const;
const oldEditor = {
  name: 'str_replace_editor',
  runsOn: 'client',
  fields: CLIENT_TOOL,
  doc: 'Asks you to view and edit files.',
} as const;
const editor = { ...oldEditor, name: 'str_replace_based_edit_tool' } as const;
const computer = {
  name: 'computer',
  runsOn: 'client',
  needsBetaHeader: true,
  fields: COMPUTER,
  doc: 'Asks you to work a desktop.',
} as const;

const TABLE: Table = {
  tool_search_tool_bm25: bm25,
  tool_search_tool_bm25_20251119: bm25,
  tool_search_tool_regex: regex,
  tool_search_tool_regex_20251119: regex,
  mcp_toolset: {
    runsOn: 'server',
    needsBetaHeader: true,
    fields: fields.MCP_TOOLSET,
    doc: 'The tools of a remote MCP server.',
  },
  web_search_20250305: webSearch,
  web_search_20260209: webSearch,
  web_search_20260318: { ...webSearch, fields: { ...WEB_SEARCH, response_inclusion } },
  web_fetch_20250910: webFetch,
  web_fetch_20260209: webFetch,
  web_fetch_20260309: { ...webFetch, fields: { ...WEB_FETCH, use_cache } },
  web_fetch_20260318: { ...webFetch, fields: { ...WEB_FETCH, use_cache, response_inclusion } },
  code_execution_20250522: codeExecution,
  code_execution_20250825: codeExecution,
  code_execution_20260120: codeExecution,
  code_execution_20260521: codeExecution,
  bash_20241022: { ...bash, needsBetaHeader: true },
  bash_20250124: bash,
  text_editor_20241022: { ...oldEditor, needsBetaHeader: true },
  text_editor_20250124: oldEditor,
  text_editor_20250429: editor,
  text_editor_20250728: { ...editor, fields: { ...CLIENT_TOOL, max_characters } },
  memory_20250818: {
    name: 'memory',
    runsOn: 'client',
    fields: CLIENT_TOOL,
    doc: 'Asks you to keep notes between conversations.',
  },
  computer_20241022: computer,
  computer_20250124: computer,
  computer_20251124: { ...computer, fields: { ...COMPUTER, enable_zoom } },
  computer_toolset_20260801: {
    runsOn: 'client',
    reserves: 'computer',
    members: COMPUTER_MEMBERS,
    fields: fields.clientToolset(COMPUTER_MEMBERS),
    doc: 'Tools for working a desktop.',
  },
  browser_toolset_20260801: {
    runsOn: 'client',
    reserves: 'browser',
    members: BROWSER_MEMBERS,
    offByDefault: ['file_upload', 'javascript_exec', 'read_console', 'read_network'],
    fields: fields.clientToolset(BROWSER_MEMBERS),
    doc: 'Tools for working a browser.',
  },
  advisor_20260301: {
    name: 'advisor',
    runsOn: 'server',
    needsBetaHeader: true,
    fields: fields.ADVISOR,
    doc: 'Consults another model.',
  },
  wait_20261101: {
    name: 'wait',
    runsOn: 'server',
    fields: fields.WAIT,
    doc: 'Waits for tools that run in the background.',
  },
};

/** Within a family, older types come first. */
export const BUILT_IN_TYPES: ReadonlyMap<string, BuiltInType> = new Map<string, BuiltInType>(Object.entries(TABLE));

export const SEARCH_TOOLS = {
  bm25: { type: 'tool_search_tool_bm25_20251119', name: bm25.name },
  regex: { type: 'tool_search_tool_regex_20251119', name: regex.name },
} satisfies Record<SearchMode, SdkBuiltIn>;

export function builtInType(type: Json | undefined): BuiltInType | undefined {
  return typeof type === 'string' ? BUILT_IN_TYPES.get(type) : undefined;
}

/** The date in a type such as `web_search_20260209`, as a number. */
export function typeDate(type: Json | undefined): number | undefined {
  const date = typeof type === 'string' ? /_(20\d{6})$/.exec(type)?.[1] : undefined;
  return date === undefined ? undefined : Number(date);
}

const FAMILIES = new Set([...BUILT_IN_TYPES.keys()].map(familyOf));

export function familyOf(type: string): string {
  return type.replace(/_20\d{6}$/, '');
}

/** A known type, or a later version of one. */
export function looksBuiltIn(type: Json | undefined): boolean {
  return (
    typeof type === 'string' &&
    (BUILT_IN_TYPES.has(type) || (typeDate(type) !== undefined && FAMILIES.has(familyOf(type))))
  );
}

/** From this date on, the web tools filter their results in code execution. */
export const WEB_FILTERING_SINCE = 20260209;
/** The oldest code execution tool that can stand beside them. */
export const WEB_FILTERING_CODE_EXECUTION = 20260120;

export function isFilteringWebTool(type: Json | undefined): boolean {
  return builtInType(type)?.fields.allowed_domains !== undefined && typeDate(type)! >= WEB_FILTERING_SINCE;
}
