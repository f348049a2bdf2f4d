import { basename, join, relative, sep } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findConfigs } from '../../../client/src/mcp/config-paths.ts';
import { program } from '../../support/mcp-processes.js';
import { project } from '../../support/project.js';

async function started(args, { config = 'mcp.json', inputs, server, env } = {}) {
  const { run, root } = project({
    [config]: { inputs, servers: { depot: { ...program({ echoes: true }, ...args), ...server } } },
  });
  const { err, out, json } = await run(['import', '--mcp-config', config], { env });
  return { root, err, ...(out && json()[0] && JSON.parse(json()[0].description)) };
}

test.each(['.mcp.json', '.vscode/mcp.json', '.cursor/mcp.json'])(
  'the variables of %s name its workspace',
  async (config) => {
    const { root, args } = await started(['${workspaceFolder}${/}a', '${workspaceFolderBasename}${pathSeparator}'], {
      config,
    });
    expect(args).toEqual([join(root, 'a'), basename(root) + sep]);
  },
);

test('a leading ~ is the home folder', async () => {
  const { root, args } = await started(['~', '~/a', '${userHome}', '~a', 'a~/b'], { server: { cwd: '~' } });
  expect(args).toEqual([root, `${root}/a`, root, '~a', 'a~/b']);
});

test('an unset variable is empty, or its default as it is written', async () => {
  expect((await started(['a${env:UNSET}b', '${UNSET:-C:\\a "b"}'])).args).toEqual(['ab', 'C:\\a "b"']);
});

test('a null variable is not inherited', async () => {
  expect((await started([], { server: { env: { DEPOT: null } }, env: { DEPOT: 'north' } })).DEPOT).toBeNull();
});

test('an input comes from its variable, or else from its default', async () => {
  const inputs = [
    { id: 'the-side', default: 'left' },
    { id: 'floor', default: 'top' },
  ];
  const { args } = await started(['${input:the-side}', '${input:floor}'], { inputs, env: { THE_SIDE: 'right' } });
  expect(args).toEqual(['right', 'top']);
});

test.each([
  ['It needs the input "api-key" (Your key). Set the variable API_KEY.', { args: ['${input:api-key}'] }],
  ['It needs ${UNSET}, which has no value.', { args: ['${UNSET}'] }],
  ['Its command, ${env:UNSET}, is empty.', { command: '${env:UNSET}' }],
  ['It has no "command" or "url".', { command: undefined }],
])('a server is not started: %s', async (message, server) => {
  expect((await started([], { server, inputs: [{ id: 'api-key', description: 'Your key' }] })).err).toContain(message);
});

test("the configs of each editor are found, with both of Claude Desktop's on Windows", () => {
  const paths = [
    'app/.vscode/mcp.json',
    'app/.cursor/mcp.json',
    'app/.mcp.json',
    'Local/Packages/Claude_madeup/LocalCache/Roaming/Claude/claude_desktop_config.json',
    'Roaming/Claude/claude_desktop_config.json',
  ];
  const { root, path } = project(Object.fromEntries(paths.map((name) => [name, {}])));
  vi.stubEnv('APPDATA', path('Roaming')).stubEnv('LOCALAPPDATA', path('Local'));
  onTestFinished(() => vi.unstubAllEnvs());
  const found = findConfigs([path('app'), path('other')], 'win32');
  expect(found.map((each) => relative(root, each).replaceAll(sep, '/'))).toEqual(paths);
});
