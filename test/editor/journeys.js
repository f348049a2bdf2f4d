// Whole jobs, done with the mouse and the keyboard. Only a browser can reach into the panel and answer dialogs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateTools } from '../../scripts/bench/catalog.ts';
import { cleanEnvironment } from '../support/environment.js';
import { httpError, message, NEVER, searchCall, searchResult } from '../support/messages-api.js';
import { writeJson } from './code-server.js';

const toolwright = (cwd, ...args) =>
  execFileSync(process.execPath, [resolve('dist/toolwright.cjs'), ...args], {
    cwd,
    env: cleanEnvironment(),
    encoding: 'utf8',
  });

export const JOURNEYS = {
  async 'fix a fault, type in the panel, and run the search on the API'({ ui, api }) {
    const { page, panel } = ui;
    await ui.openFile('faulty.json');
    await ui.sees('.squiggly-error');
    await ui.goTo(11, 46);
    await ui.chooseFix('Change to "integer"');
    await ui.sees('.view-line', '"integer"');

    await ui.command('Toolwright: Preview Tool Search');
    const box = panel.locator('#search');
    await panel.locator('#search:focus').waitFor();
    await box.pressSequentially('refund');
    await panel.locator('.offline .row mark', { hasText: 'Refund' }).waitFor();
    await box.press('Control+Enter');
    await panel.getByText('errors, so nothing was sent').waitFor();

    await ui.openFile('tools.json');
    await ui.command('Toolwright: Preview Tool Search');
    await panel.getByText('tools.json · 40 tools').waitFor();
    await box.fill('cancel subscription');
    await panel.getByRole('button', { name: 'Run on API' }).click();
    await panel.getByRole('button', { name: 'Set API Key…' }).click();
    await ui.answer('API key', api.key);
    await ui.confirm('Send');
    await panel.locator('.live .row', { hasText: 'billing_get_subscription' }).waitFor();
    await panel.locator('.offline .row', { hasText: 'calendar_cancel_event' }).getByText('offline only').waitFor();
    assert.equal(api.requests.length, 1);
    assert.equal(api.requests[0].headers.authorization, `Bearer ${api.key}`);

    for (const [reply, state] of [
      [message([]), 'did not run'],
      [httpError(400, 'invalid_request_error', 'tools.2.custom: <b>no</b>'), 'because of "docs_search_pages"'],
    ]) {
      api.script.push(reply);
      await box.press('Control+Enter');
      await panel.getByText(state).waitFor();
    }
    assert.equal(await panel.locator('.notice b').count(), 0);
    api.script.push(message([searchCall('srvtoolu_1', { query: 'end a plan' }), searchResult('srvtoolu_1', [])]));
    await box.press('Control+Enter');
    await panel.getByText('Claude ran another search').waitFor();
    assert.equal(await panel.locator('.flag').count(), 0);
    api.script.push(NEVER);
    await box.press('Control+Enter');
    while (api.script.length > 0) await page.waitForTimeout(50);
    await panel.getByRole('button', { name: 'Cancel', exact: true }).click();
    await panel.getByText('Cancelled.').waitFor();

    await panel.getByRole('radio', { name: 'Regex' }).click();
    await box.fill('(?<verb>get)');
    await panel.getByText('(?P<name>…)').waitFor();
    await box.fill('roll_back');
    await panel.getByRole('button', { name: 'ops_roll_back' }).click();
    await ui.sees('.view-line', '"ops_roll_back"');
  },

  async 'go from a missed tool, through its explanation and a rewording, to a passing test'({ ui, folder }) {
    const { page, panel } = ui;
    const description = 'Shows the <img src=x> backlog of a project, newest first.';
    writeJson(join(folder, 'server.json'), [{ name: 'list_issues', description, inputSchema: { type: 'object' } }]);
    await ui.openFile('server.json');
    await ui.sees('.squiggly-warning');
    await ui.goTo(3, 16);
    await ui.chooseFix('Explain in the search panel');
    await panel.getByText('only inside its name').waitFor();

    await page.locator('.tab', { hasText: 'server.json' }).click();
    await ui.goTo(4, 21);
    await page.keyboard.type('Lists issues. ');
    await panel.getByText('is returned, at rank 1').waitFor();
    await panel.getByText('<img src=x>').waitFor();
    await panel.getByRole('button', { name: 'Save as Test…' }).click();
    await ui.tick('Save as test');
    await ui.sees('.notification-toast', 'saved in server.searches.json');
    assert.deepEqual(JSON.parse(readFileSync(join(folder, 'server.searches.json'), 'utf8')).searches, [
      { query: 'list issues', expect: ['list_issues'] },
    ]);

    await ui.command('Testing: Focus on Test Explorer View');
    await ui.sees('.test-explorer .monaco-list-row', 'tools.searches.json');
    await ui.command('Test: Run All Tests');
    // The one that fails is in the faulty example, which is not open.
    await ui.sees('.result-summary', '9/10');

    // The panel must not take the keys when the catalog goes.
    await page.locator('.tab', { hasText: 'server.json' }).click();
    await page.keyboard.press('Control+a');
    await page.keyboard.press('Delete');
    await panel.getByText('No catalog is open').waitFor();
    await page.waitForTimeout(500);
    await page.keyboard.type('12345');
    await ui.sees('.view-line', /^12345$/);
  },

  async 'keep unsaved text unsaved, and write nothing under broken settings'({ ui, folder }) {
    const { page, panel } = ui;
    const onDisk = (name) => readFileSync(join(folder, name), 'utf8');
    const tools = [
      { name: 'parcel.track', description: 'Track a parcel and tell when it will arrive.', inputSchema: {} },
      { name: 'parcel_label', description: 'Parcel label', inputSchema: {} },
    ];
    writeJson(join(folder, 'depot.json'), tools);
    writeJson(join(folder, 'depot.searches.json'), {
      catalog: 'depot.json',
      searches: [{ query: 'parcel', expect: ['parcel.track'], reject: ['parcel_label'] }],
    });
    writeFileSync(join(folder, 'toolwright.json'), '{\n  "keepLoaded": []\n  "exclude": []\n}');
    await ui.openFile('depot.json');
    await ui.command('Problems: Focus on Problems View');
    await ui.sees('.markers-panel .monaco-list-row', 'mistake in toolwright.json');
    await page.locator('.tab', { hasText: 'depot.json' }).click();
    await ui.goTo(3, 16);
    await ui.chooseFix('Rename to "parcel_track"');
    await ui.sees('.notification-toast', 'Nothing was renamed, because of toolwright.json');
    await ui.shown('broken-settings');

    writeJson(join(folder, 'toolwright.json'), {});
    await page
      .locator('.markers-panel .monaco-list-row', { hasText: 'mistake in toolwright.json' })
      .waitFor({ state: 'detached' });
    await ui.chooseFix('Rename to "parcel_track"');
    await ui.sees('.view-line', '"parcel_track"');
    await ui.command('File: Save All Files');
    await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    assert.match(onDisk('depot.searches.json'), /"parcel_track"/);

    await ui.openFile('toolwright.json');
    await page.keyboard.type('   ');
    await ui.openFile('depot.json');
    await ui.goTo(9, 24);
    await ui.chooseFix('Ignore weak-description');
    await page
      .locator('.markers-panel .monaco-list-row', { hasText: 'repeats its name' })
      .waitFor({ state: 'detached' });

    await ui.command('Notifications: Clear All Notifications');
    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search').fill('parcel');
    await panel.locator('.offline .row').first().waitFor();
    await panel.getByRole('button', { name: 'Save as Test…' }).click();
    await ui.tick('Save as test', 'parcel_track', 'parcel_label');
    await ui.sees('.notification-toast', 'saved in depot.searches.json, expecting parcel_label');
    await ui.shown('search-saved');
    const saved = onDisk('depot.searches.json');
    assert.deepEqual(JSON.parse(saved).searches, [{ query: 'parcel', expect: ['parcel_label'] }]);

    await page.locator('.tab', { hasText: 'depot.json' }).click();
    await ui.openFile('depot.searches.json');
    await page.keyboard.type('   ');
    await panel.getByRole('button', { name: 'Save as Test…' }).click();
    await ui.tick('Save as test', 'parcel_track');
    await ui.sees('.notification-toast', 'is not saved yet');
    await ui.shown('search-unsaved');
    assert.deepEqual([onDisk('depot.searches.json'), onDisk('toolwright.json')], [saved, '{}']);
  },

  async 'import five files and a running server, and set up tool search'({ ui, folder }) {
    const services = ['code', 'chat', 'wiki', 'browser', 'payments'];
    const tools = generateTools(100).map(({ input_schema: inputSchema, ...tool }) => ({ ...tool, inputSchema }));
    services.forEach((service, index) =>
      writeJson(join(folder, `${service}.json`), { tools: tools.slice(20 * index, 20 * index + 20) }),
    );
    writeJson(join(folder, '.mcp.json'), {
      mcpServers: {
        memory: {
          command: 'node',
          args: [
            resolve('node_modules/@modelcontextprotocol/server-memory/dist/index.js'),
            'sql://app:made#up@h1:1,h2:2/db',
          ],
        },
      },
    });
    writeJson(join(folder, 'toolwright.json'), {});
    await importAndDefer(
      ui,
      folder,
      services.map((service) => [join(folder, `${service}.json`), service]),
    );

    assert.equal(JSON.parse(readFileSync(join(folder, 'lean.json'), 'utf8')).length, 1 + 100 + 9);
    assert.doesNotMatch(toolwright(folder, 'check', 'lean.json'), / error /);
    assert.ok(JSON.parse(toolwright(folder, 'budget', 'lean.json', '--format', 'json')).saved > 0.85);
  },
};

/** `sources` are paths with their prefixes. The folder's `.mcp.json` has a server named memory. */
export async function importAndDefer(ui, folder, sources) {
  await ui.command('Toolwright: Import Tools');
  for (const [path, prefix] of sources) {
    await ui.pick(path.endsWith('.json') ? 'Files…' : 'A folder…');
    await ui.choosePath(path);
    await ui.answer('A prefix for', prefix);
  }
  await ui.pick('Configured MCP servers');
  await ui.tick('Selected', 'memory');
  await ui.pick(/^\s*Import/);
  await ui.pick('A new catalog');
  await ui.answer('A name for', 'lean.json');
  await ui.sees('.monaco-dialog-box', /server-memory.*sql:\/\/\[secret]@h1/);
  await ui.shown('start-dialog');
  await ui.confirm('Start');

  await ui.page.locator('.notification-toast .monaco-button', { hasText: 'Set Up Tool Search' }).click();
  await ui.pick('BM25');
  await ui.tick('2/2', 'memory_search_nodes', 'memory_read_graph');
  await ui.sees('.statusbar-item', /(8[6-9]|9\d)% saved/);
  await ui.command('File: Save All Files');
  await ui.page.locator('.tab:not(.dirty)', { hasText: 'lean.json' }).waitFor();
}
