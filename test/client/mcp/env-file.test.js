import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../support/project.js';

/** The server's one tool quotes its variable PLACE or, without that, DEPOT_TOKEN. */
function importWith({ config = 'mcp.json', files, env, server }) {
  const depot = { command: 'node', args: [resolve('test/support/mcp-server.js'), 'leaks'], envFile: '.env' };
  const { run } = project({ [config]: { servers: { depot: { ...depot, ...server } } }, ...files });
  return run(['import', '--mcp-config', config], { env });
}

const DOCK = { '.env': 'PLACE=dock' };

test.each([
  ['reaches the server', { files: DOCK }],
  ['may have comments and quotes', { files: { '.env': '# Where it is.\nPLACE="dock" # For now.\n' } }],
  ['wins over the inherited environment', { files: DOCK, env: { PLACE: 'yard' } }],
  ['gives way to "env"', { files: { '.env': 'PLACE=yard' }, server: { env: { PLACE: 'dock' } } }],
  ['is found beside the config', { config: 'app/mcp.json', files: { 'app/.env': 'PLACE=dock', '.env': 'PLACE=yard' } }],
  ['is found above a .vscode folder', { config: '.vscode/mcp.json', files: { ...DOCK, '.vscode/.env': 'PLACE=yard' } }],
  ['may be named through a variable', { files: DOCK, server: { envFile: '${workspaceFolder}/.env' } }],
])('an env file %s', async (_behaviour, setup) => {
  expect(await importWith(setup)).toMatchObject({ code: 0, out: expect.stringContaining('Uses dock and') });
});

test('a secret from an env file is kept out of the catalog and the messages', async () => {
  const secret = 'made-up-depot-secret';
  const { code, out, err } = await importWith({ files: { '.env': `DEPOT_TOKEN=${secret}` } });
  expect(code).toBe(2);
  expect(err).toContain('holds the value of the variable DEPOT_TOKEN');
  expect(out + err).not.toContain(secret);
});

test('a missing env file fails the import, and is named', async () => {
  expect(await importWith({ server: { envFile: 'gone.env' } })).toMatchObject({
    code: 2,
    err: expect.stringContaining('gone.env'),
  });
});
