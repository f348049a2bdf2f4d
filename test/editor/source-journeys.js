// Jobs in YAML and in files with several lists, and the days on which files break, move or reload.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BM25, DEFERRED, otherTool, request, tool } from '../../server/src/rules/samples.ts';
import { writeJson } from './code-server.js';

const DEPOT = `# The depot's tools
tools:
  - name: track_parcel
    description: Track a parcel and tell when it will arrive.
    input_schema: &by_id
      type: object
      properties:
        id: {type: str, description: The tracking number.} # as printed
  - name: print_label # rarely used
    description: Print a shipping label for an order that is packed.
    input_schema: *by_id
`;
const TOOLS = [BM25, tool(DEFERRED), otherTool(DEFERRED)];
const testRow = (page, text) => page.locator('.test-explorer .monaco-list-row', { hasText: text });

export const SOURCE_JOURNEYS = {
  async 'fix, defer, rename and search in YAML, and reload with the focus in the panel'({ ui, folder }) {
    const { page, panel } = ui;
    writeFileSync(join(folder, 'depot.yaml'), DEPOT);
    await ui.openFile('depot.yaml');
    await ui.sees('.squiggly-error');
    await ui.goTo(8, 21);
    await ui.showFixes();
    await ui.shown('yaml-fix');
    await page.keyboard.press('Enter');
    await ui.sees('.view-line', /type:\sstring.*as\sprinted/);
    await page.locator('.codelens-decoration a', { hasText: 'Defer' }).last().dblclick();
    await ui.sees('.view-line', 'defer_loading');
    await ui.goTo(3, 14);
    await page.keyboard.press('F2');
    await page.locator('.rename-box input:focus').fill('trace_parcel');
    await page.keyboard.press('Enter');
    await ui.sees('.view-line', 'trace_parcel');
    await ui.command('File: Save All Files');
    await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    assert.equal(
      readFileSync(join(folder, 'depot.yaml'), 'utf8'),
      DEPOT.replace('str,', 'string,')
        .replace('track_parcel', 'trace_parcel')
        .replace('packed.\n', 'packed.\n    defer_loading: true\n'),
    );

    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search:focus').pressSequentially('label');
    await panel.locator('.offline .row', { hasText: 'print_label' }).waitFor();
    await panel.getByRole('button', { name: 'Save as Test…' }).click();
    await ui.tick('Save as test');
    await ui.sees('.notification-toast', 'saved in depot.searches.json');
    await page.keyboard.press('End');
    await page.keyboard.type(' order');
    await panel.locator('.word', { hasText: 'order' }).waitFor();
    await ui.shown('yaml-panel');

    await ui.command('Developer: Reload Window');
    await page.waitForEvent('load');
    await panel.getByText('depot.yaml · 2 tools').waitFor();
    await panel.locator('.offline .row', { hasText: 'print_label' }).waitFor();
    assert.equal(await panel.locator('#search').inputValue(), 'label order');
    await ui.shown('reloaded');
  },

  async 'follow a closed catalog on disk, and reveal a result beside the panel'({ ui, folder }) {
    const { page, panel } = ui;
    const path = join(folder, 'batch.json');
    writeJson(path, [request([tool()]), request([tool(), otherTool()])]);
    await ui.openFile('batch.json');
    await ui.sees('.codelens-decoration', 'tokens');
    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search').fill('label');
    await panel.getByText('holds 2 catalogs').waitFor();
    await ui.command('View: Close Editors in Other Groups');
    await page.locator('.tab', { hasText: 'batch.json' }).waitFor({ state: 'detached' });

    writeJson(path, [request([tool()]), request([tool(), otherTool(), otherTool({ name: 'void_label' })])]);
    await panel.getByText('batch.json · 3 tools').waitFor();
    const before = await page.locator('.statusbar-item', { hasText: 'tokens' }).textContent();
    writeJson(join(folder, 'toolwright.json'), { maxUpfrontTokens: 1 });
    await page.locator('.statusbar-item.error-kind', { hasText: before.trim() }).waitFor();

    await panel.getByRole('button', { name: 'void_label' }).click();
    await ui.sees('.view-line', '"void_label"');
    assert.equal(await page.locator('.editor-group-container').count(), 2);
    assert.ok(await panel.locator('#search').isVisible());
    await ui.shown('revealed-beside');

    await page.locator('.tab', { hasText: 'batch.json' }).click({ button: 'middle' });
    rmSync(path);
    await panel.getByText('No catalog is open').waitFor();
    writeJson(path, [request([tool()])]);
    await panel.getByText('batch.json · 1 tool').waitFor();
  },

  async 'run tests beside broken and closed files, and keep each result with its search'({ ui, folder }) {
    const { page } = ui;
    for (const name of ['tools.searches.json', 'faulty.json']) rmSync(join(folder, name));
    const passing = { query: 'arrive', expect: ['track_parcel'] };
    const failing = { query: 'shipment', expect: ['track_parcel'] };
    writeJson(join(folder, 'inside.json'), { tools: TOOLS, searches: [passing, failing] });
    writeJson(join(folder, 'depot.json'), TOOLS);
    mkdirSync(join(folder, 'checks'));
    writeJson(join(folder, 'checks/depot.searches.json'), { catalog: '../depot.json', searches: [passing] });
    writeFileSync(join(folder, 'checks/broken.searches.json'), '{"catalog": "../depot.json", "searches": [{');

    await ui.openFile('depot.json');
    await ui.goTo(8, 58);
    await page.keyboard.press('Control+Delete');
    await page.keyboard.type('come');
    await ui.sees('.squiggly-warning');
    await ui.command('Problems: Focus on Problems View');
    await ui.sees('.markers-panel .monaco-list-row', '"arrive" in depot.searches.json fails');
    await ui.shown('warning-on-tool');

    await ui.command('Testing: Focus on Test Explorer View');
    await testRow(page, 'inside.json').waitFor();
    await ui.command('Test: Run All Tests');
    await ui.sees('.result-summary', '1/4');
    await testRow(page, 'broken.searches.json').locator('.codicon-testing-error-icon').waitFor();
    await ui.shown('broken-suite');

    writeJson(join(folder, 'inside.json'), { tools: TOOLS, searches: [{ query: 'brand new' }, passing, failing] });
    rmSync(join(folder, 'checks'), { recursive: true });
    await testRow(page, 'broken.searches.json').waitFor({ state: 'detached' });
    if ((await testRow(page, 'inside.json').getAttribute('aria-expanded')) === 'false')
      await testRow(page, 'inside.json').locator('.monaco-tl-twistie').click();
    await testRow(page, 'brand new').locator('.codicon-testing-unset-icon').waitFor();
    await testRow(page, 'arrive').locator('.codicon-testing-passed-icon').waitFor();
    await testRow(page, 'shipment').locator('.codicon-testing-failed-icon').waitFor();
    await ui.shown('results-stay');
  },

  async 'read a manifest without schemas, and learn why a recording is not checked'({ ui, folder }) {
    const tools = [tool(), otherTool({ description: 'TODO' })].map(({ name, description }) => ({ name, description }));
    writeJson(join(folder, 'manifest.json'), { manifest_version: '0.3', tools });
    writeFileSync(
      join(folder, 'cassette.yaml'),
      `interactions:\n  - request:\n      body: '${JSON.stringify(request([tool()]))}'\n`,
    );
    await ui.openFile('cassette.yaml');
    await ui.command('Problems: Focus on Problems View');
    await ui.sees('.markers-panel .monaco-list-row', 'inside a string');
    await ui.shown('recording');
    await ui.openFile('manifest.json');
    await ui.sees('.codelens-decoration', 'at least');
    await ui.command('Toolwright: Show Token Budget');
    await ui.panel.getByText('2 tools are only partly known').waitFor();
    await ui.shown('manifest');
  },

  async 'defer, hover and reveal the second of two tools with one name'({ ui, folder }) {
    const { page, panel } = ui;
    const path = join(folder, 'namesakes.json');
    const [first, second] = ['first', 'second'].map((word) => tool({ description: `Track the ${word} parcel.` }));
    writeFileSync(path, `[\n${[BM25, first, second].map((each) => JSON.stringify(each)).join(',\n')}\n]`);
    await ui.openFile('namesakes.json');
    await ui.sees('.squiggly-error');
    await page.locator('.codelens-decoration a', { hasText: 'Defer' }).nth(1).dblclick();
    await ui.sees('.codelens-decoration', 'Load up front');
    await ui.command('File: Save All Files');
    await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    const saved = readFileSync(path, 'utf8');
    assert.deepEqual(JSON.parse(saved), [BM25, first, { ...second, ...DEFERRED }]);
    assert.equal(saved.match(/defer_loading/g).length, 1);

    await ui.goTo(4, 12);
    await ui.command('Show or Focus Hover');
    await ui.sees('.monaco-hover', 'second');
    await ui.shown('namesake-hover');

    await ui.goTo(1);
    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search').fill('second');
    await panel.getByRole('button', { name: 'track_parcel' }).click();
    await ui.sees('.active-line-number', '4');
    await ui.shown('namesake-revealed');
  },

  async 'begin a catalog with completion, and defer one selected line'({ ui, folder }) {
    const { page } = ui;
    writeFileSync(join(folder, 'new-tools.json'), '');
    const lines = ['a.b', 'c.d', 'e.f'].map((name) => JSON.stringify(tool({ name })));
    writeFileSync(join(folder, 'lines.json'), `[\n${lines.join(',\n')}\n]`);
    await ui.openFile('lines.json');
    await ui.sees('.squiggly-error');
    await ui.goTo(3, 1);
    await page.keyboard.press('Shift+ArrowDown');
    await ui.showFixes();
    assert.match(await page.locator('.action-widget .monaco-list-row.action').first().textContent(), /Defer "c\.d"/);
    await ui.shown('defer-first');
    await page.keyboard.press('Escape');

    await ui.openFile('new-tools.json');
    await page.keyboard.type('[');
    await page.keyboard.press('Control+Space');
    await ui.sees('.suggest-widget .monaco-list-row', BM25.name);
    await ui.shown('first-completion');
  },
};
