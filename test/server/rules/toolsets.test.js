import { BM25, DEFERRED, request, strictTool, tool } from '../../../server/src/rules/samples.ts';
import {
  BROWSER,
  CODE,
  RUNNER,
  SERVER,
  testAccepted,
  testErrors,
  testWarnings,
  toolset,
  web,
} from '../../support/rule-cases.js';

const COMPUTER = { type: 'computer_toolset_20260801' };
const SHARED_MEMBERS = `double_click hold_key key left_click left_click_drag left_mouse_down left_mouse_up middle_click
  mouse_move right_click screenshot scroll triple_click type wait zoom`;
/** All but the four that are off by default. */
const BROWSER_MEMBERS = `${SHARED_MEMBERS} close_tab find form_input get_page_text hover list_tabs navigate new_tab
  read_page scroll_to switch_tab`;

const each = (members, config) => Object.fromEntries(members.split(/\s+/).map((name) => [name, config]));
const served = (...servers) => request([toolset()], { mcp_servers: servers });
const callable = (fields) => tool({ allowed_callers: ['direct', CODE], ...fields });
const besideOldRunner = (fields) => [
  { ...RUNNER, type: 'code_execution_20250825' },
  web({ type: 'web_search_20260209', ...fields }),
];

testErrors([
  ['two toolsets for a server', [toolset(), toolset()], 'mcp-server-mismatch at /1/mcp_server_name'],
  ['MCP servers that are no list', request([tool()], { mcp_servers: 'depot' }), 'invalid-mcp-server at /mcp_servers'],
  [
    'a server without a toolset beside one that has one',
    served(SERVER, { ...SERVER, name: 'office' }),
    'mcp-server-mismatch at /mcp_servers/1/name',
  ],
  [
    'a browser toolset with every usual member disabled',
    [tool(), { ...BROWSER, configs: each(BROWSER_MEMBERS, { enabled: false }) }],
    'invalid-toolset-members at /1/configs',
  ],
  ['a server declared twice', served(SERVER, SERVER), 'invalid-mcp-server at /mcp_servers/1/name'],
  ['a server that is no object', served(SERVER, 'office'), 'invalid-mcp-server at /mcp_servers/1'],
  ['a server of another type', served({ ...SERVER, type: 'stdio' }), 'invalid-mcp-server at /mcp_servers/0/type'],
  ['a toolset without its server', served(), 'mcp-server-mismatch at /tools/0/mcp_server_name'],
  ['a misspelt server, once', served({ ...SERVER, name: 'depots' }), 'mcp-server-mismatch at /tools/0/mcp_server_name'],
  ['a client toolset listed twice', [BROWSER, BROWSER], 'toolset-conflict at /1/type'],
  [
    'a toolset with every member disabled',
    [tool(), { ...COMPUTER, configs: each(`${SHARED_MEMBERS} cursor_position`, { enabled: false }) }],
    'invalid-toolset-members at /1/configs',
  ],
  [
    'a loaded member that is switched on among deferred ones',
    [BM25, { ...BROWSER, configs: { ...each(BROWSER_MEMBERS, DEFERRED), file_upload: { enabled: true } } }],
    'invalid-toolset-members at /1/configs/double_click/defer_loading',
  ],
  ['old code execution beside a filtering web tool', besideOldRunner(), 'outdated-code-execution at /0/type'],
  [
    'old code execution beside a web tool that code may call',
    besideOldRunner({ allowed_callers: [CODE] }),
    'outdated-code-execution at /0/type',
  ],
]);

testWarnings([
  [
    'an MCP server and no tools at all',
    request(undefined, { mcp_servers: [SERVER] }),
    'mcp-server-mismatch at /mcp_servers/0/name',
  ],
  [
    'old code execution beside a web tool limited to direct calls',
    besideOldRunner({ allowed_callers: ['direct'] }),
    'outdated-code-execution at /0/type',
  ],
  [
    'a strict tool that code may call',
    [RUNNER, callable(strictTool({}))],
    'unsupported-caller at /1/allowed_callers/1',
  ],
  [
    'calls from code without parallel tool use',
    request([RUNNER, callable()], { tool_choice: { type: 'auto', disable_parallel_tool_use: true } }),
    'unsupported-caller at /tools/1/allowed_callers/1',
  ],
]);

testAccepted([
  [
    'a browser toolset whose usual members are all deferred',
    [BM25, { ...BROWSER, configs: each(BROWSER_MEMBERS, DEFERRED) }],
  ],
  [
    'a server in the form of the older beta',
    request([tool()], { mcp_servers: [{ ...SERVER, tool_configuration: { enabled: true } }] }),
  ],
  [
    'a toolset with one member left enabled',
    [tool(), { ...COMPUTER, configs: each(SHARED_MEMBERS, { enabled: false }) }],
  ],
  ['the computer and the browser toolset together', [COMPUTER, BROWSER]],
  [
    'two servers with a toolset each',
    request([toolset(), toolset({ mcp_server_name: 'office' })], {
      mcp_servers: [SERVER, { ...SERVER, name: 'office' }],
    }),
  ],
  ['a server with a token', served({ ...SERVER, authorization_token: 'made-up' })],
  ['old code execution beside an older web tool', besideOldRunner({ type: 'web_search_20250305' })],
]);
