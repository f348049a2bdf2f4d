// Journeys with MCP servers: inputs, failures, signing in, and a reload.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startAuthority, startMcpServer } from '../support/mcp-http.js';
import { isRunning, program } from '../support/mcp-processes.js';
import { writeJson } from './code-server.js';

const TOAST = '.notification-toast';

async function startImport(ui, ...names) {
  await ui.command('Toolwright: Import Tools');
  await ui.pick('Configured MCP servers');
  await ui.tick('Selected', ...names);
  await ui.pick(/^\s*Import/);
  await ui.pick('A new catalog');
  await ui.answer('A name for', 'served.json');
  await ui.confirm('Start');
}

/** It gives up well before a server's own time is up, which would end the server too. */
async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    assert.ok(tries < 150, `Never true: ${isDone}`);
    await sleep(200);
  }
}

const imported = (folder) => JSON.parse(readFileSync(join(folder, 'served.json'), 'utf8'));

export const SERVER_JOURNEYS = {
  async "a server's inputs are asked for once, and Esc cancels the import"({ ui, folder }) {
    const server = program({ echoes: true }, '${input:region}');
    const env = { DEPOT_TOKEN: '${input:token}' };
    writeJson(join(folder, '.cursor/mcp.json'), {
      inputs: [
        { id: 'region', description: 'The region of your depot', default: 'eu-west' },
        { id: 'token', description: 'Your depot token', password: true },
      ],
      mcpServers: { north: { ...server, env }, south: { ...server, env } },
    });
    const box = ui.page.locator('.quick-input-box input');
    const acceptRegion = async () => {
      await ui.sees('.quick-input-widget:visible', 'For north and south: The region of your depot');
      assert.deepEqual([await box.inputValue(), await box.getAttribute('type')], ['eu-west', 'text']);
      await ui.shown('server-input');
      await ui.page.keyboard.press('Enter');
      await ui.sees('.quick-input-widget:visible', 'Your depot token');
      assert.equal(await box.getAttribute('type'), 'password');
    };

    await startImport(ui, 'north', 'south');
    await acceptRegion();
    await ui.page.keyboard.press('Escape');

    await startImport(ui, 'north', 'south');
    await acceptRegion();
    assert.equal(existsSync(join(folder, 'served.json')), false);
    await ui.answer('Your depot token', 'made-up-secret');
    await ui.sees(TOAST, 'Read 2 tools');
    assert.deepEqual(
      imported(folder).map(({ description }) => JSON.parse(description).args),
      [['eu-west'], ['eu-west']],
    );
  },

  async "a server's sign-in opens the browser, and a failure gives its cause"({ ui, folder }) {
    const metadata = {};
    const authority = await startAuthority({ metadata });
    // code-server would send an address on 127.0.0.1 through its own proxy.
    metadata.authorization_endpoint = `${authority.origin.replace('127.0.0.1', 'sign-in.localhost')}/authorize`;
    const hosted = await startMcpServer({ authority });
    try {
      writeJson(join(folder, '.vscode/mcp.json'), {
        servers: {
          hosted: { url: hosted.url },
          expired: { url: hosted.url, headers: { Authorization: 'Bearer made-up' } },
          broken: { command: 'node', args: ['-e', 'console.log("Set DEPOT_HOME first."); process.exitCode = 1'] },
        },
      });
      // No page opens: the test follows the address itself.
      await ui.page.evaluate(() => (window.open = (url) => void (window.opened = url)));
      await startImport(ui, 'hosted', 'expired', 'broken');
      const page = await (await ui.page.waitForFunction(() => window.opened)).jsonValue();
      await ui.sees(TOAST, 'Sign in to hosted');
      await ui.shown('server-sign-in');
      assert.ok(page.startsWith(metadata.authorization_endpoint), page);
      assert.match(
        await (await fetch(page.replace('sign-in.localhost', '127.0.0.1'))).text(),
        /You can close this page/,
      );

      await ui.sees(TOAST, /expired: It refused the "Authorization" header \(HTTP 401\)/);
      await ui.sees(TOAST, /broken: It exited with code 1.*Set DEPOT_HOME first/);
      await ui.page.locator(TOAST, { hasText: 'Sign in to' }).waitFor({ state: 'hidden' });
      await ui.shown('server-failures');
      assert.deepEqual(
        imported(folder).map(({ name }) => name),
        ['hosted_aisle'],
      );
    } finally {
      hosted.close();
      authority.close();
    }
  },

  async "a server's processes end when the window is reloaded"({ ui, folder }) {
    writeJson(join(folder, '.mcp.json'), { mcpServers: { stuck: program({ stubborn: 'detached' }) } });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    await startImport(ui, 'stuck');
    await until(() => existsSync(join(folder, 'pids')) && read('pids'));
    await ui.command('Developer: Reload Window');
    await until(() => !JSON.parse(read('pids')).some(isRunning));
    assert.match(read('hints'), /^input SIGTERM /);
    await ui.openFile('tools.json');
    assert.equal(existsSync(join(folder, 'served.json')), false);
  },
};
