// The whole job in TypeScript and in Python, from an underline to a passing test.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

async function fromUnderlineToTest({ ui, folder }, { server, file, name, query, added }) {
  const { page, panel } = ui;
  const path = join(folder, server, file);
  const before = readFileSync(path, 'utf8');
  const lines = before.split('\n');
  const line = lines.findIndex((each) => each.includes(name));
  for (const withSearches of ['tools.searches.json', 'faulty.json']) rmSync(join(folder, withSearches));

  await ui.openFile(file);
  await ui.goTo(line + 1, lines[line].indexOf(name) + 2);
  await ui.sees('.squiggly-warning');
  await ui.sees('.codelens-decoration', 'tokens');
  await ui.command('Show or Focus Hover');
  await ui.sees('.monaco-hover', 'only inside its name');
  await ui.shown(`${server}-hover`);
  await page.keyboard.press('Escape');

  await ui.chooseFix('Explain in the search panel');
  await panel.getByText('only inside its name').waitFor();
  assert.equal(await panel.locator('#search').inputValue(), query);
  await page.locator('.tab', { hasText: file }).click();
  await ui.chooseFix('Add "');
  await panel.getByText('is returned, at rank 1').waitFor();
  await ui.shown(`${server}-fixed`);

  await panel.getByRole('button', { name: 'Save as Test…' }).click();
  await ui.tick('Save as test');
  await ui.sees('.notification-toast', 'saved in package.searches.json');
  await ui.command('Testing: Focus on Test Explorer View');
  await ui.command('Test: Run All Tests');
  await ui.sees('.result-summary', '1/1');
  await ui.shown(`${server}-tested`);

  await ui.command('File: Save All Files');
  await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
  assert.equal(readFileSync(path, 'utf8').replace(added, ''), before);
}

export const CODE_JOURNEYS = {
  'cure a tool in TypeScript code': (scene) =>
    fromUnderlineToTest(scene, {
      server: 'parcel-server',
      file: 'server.ts',
      name: 'cancel_shipment',
      query: 'cancel shipment',
      added: /(?<=the country\.) [^']+/,
    }),

  'cure a tool in Python code': (scene) =>
    fromUnderlineToTest(scene, {
      server: 'library-server',
      file: 'library.py',
      name: 'renew_loan',
      query: 'renew loan',
      added: /(?<=is waiting\.) [^"]+/,
    }),

  async 'keep searching code through a half-typed line, a broken neighbour and a reload'({ ui, folder }) {
    const { page, panel } = ui;
    writeFileSync(
      join(folder, 'library-server/extra.py'),
      '@mcp.tool(description=describe())\ndef waive_fine(): ...\n',
    );
    await ui.openFile('library.py');
    await ui.sees('.codelens-decoration', 'tokens');
    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search').fill('fines');
    await panel.getByText('library-server · 5 tools').waitFor();
    await panel.getByText('1 tool is only partly known').waitFor();
    await ui.shown('partly-known');

    await page.locator('.tab', { hasText: 'library.py' }).click();
    await ui.goTo(12);
    await page.keyboard.insertText('LIMIT = max(3, "');
    // The editor has closed the quote and the bracket.
    await page.keyboard.press('Shift+End');
    await page.keyboard.press('Delete');
    await ui.sees('.view-line', /max\(3,\s"$/);
    writeFileSync(join(folder, 'library-server/extra.py'), '@mcp.tool(\n');
    await panel.getByText('library-server · 4 tools').waitFor();
    await panel.getByText('Toolwright cannot parse the code here').waitFor();
    await ui.sees('.squiggly-warning');
    await ui.shown('half-typed');

    await ui.command('Developer: Reload Window');
    await page.waitForEvent('load');
    await panel.getByRole('button', { name: 'list_fines' }).click();
    await ui.sees('.active-line-number', '33');
  },
};
