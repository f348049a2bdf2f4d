// The Coverage tab, and the tools to keep loaded that follow from it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from './code-server.js';

const QUERIES = {
  billing_refund_payment: ['refund a payment', 'reimburse a buyer', 'return a charge', 'reverse an invoice'],
  billing_create_invoice: ['create an invoice', 'bill a customer', 'new invoice'],
  calendar_create_event: ['book a meeting', 'add an event', 'invite a person to a call by name'],
  github_get_build_log: ['build log', 'list the files, messages, pages and orders of a customer in a build'],
  ops_roll_back: ['revert a deploy', 'roll back', 'go back to <img src=x>'],
  people_find_person: ['who is the manager', 'colleague'],
};

export function saveMoreSearches(folder, ...others) {
  const searches = Object.entries(QUERIES).flatMap(([name, queries]) =>
    queries.map((query) => ({ query, expect: [name] })),
  );
  writeJson(join(folder, 'more.searches.json'), {
    catalog: 'tools.json',
    searches: [...searches, ...others],
  });
}

export const COVERAGE_JOURNEYS = {
  async 'read the coverage, follow a miss by keyboard, and see edits and a broken file'({ ui, folder }) {
    const { page, panel } = ui;
    saveMoreSearches(folder, { query: 'delete a purchase order', reject: ['erp_delete_po'] });
    await ui.openFile('tools.json');
    await ui.command('Toolwright: Show Search Coverage');
    await panel.locator('[data-first-focus]:focus').waitFor();
    await panel.locator('.faulty', { hasText: '"erp_delete_po" is rejected' }).waitFor();
    await ui.shown('coverage');

    await panel.locator('#filter').fill('roll');
    await panel.locator('.rank-row', { hasText: 'billing_' }).first().waitFor({ state: 'detached' });
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await panel.locator('.placings', { hasText: '<img src=x>' }).waitFor();
    assert.equal(await panel.locator('img').count(), 0);
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await panel.locator('.verdict', { hasText: 'ops_roll_back' }).waitFor();
    await panel.locator('#search:focus').waitFor();
    await panel.locator('#search').fill('query the stock');
    await panel.locator('.state', { hasText: 'the search tool' }).waitFor();
    await ui.shown('search-tool-competes');

    await panel.getByRole('tab', { name: 'Coverage' }).click();
    await panel.locator('#filter').fill('');
    await panel.getByRole('button', { name: /^The searches of billing_refund_payment/ }).click();
    const reimburse = panel.locator('.placings li', { hasText: 'reimburse a buyer' });
    await reimburse.getByText('missed: no match').waitFor();
    await panel.locator('.rank-row .tool-name', { hasText: 'billing_refund_payment' }).click();
    await ui.sees('.view-line', '"billing_refund_payment"');
    await page.locator('.tab', { hasText: 'tools.json' }).click();
    for (const key of ['ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    await page.keyboard.type(' Reimburses a buyer.');
    await reimburse.getByText('1st').waitFor();
    await ui.shown('coverage-edited');

    await ui.command('View: Toggle Primary Side Bar Visibility');
    const size = page.viewportSize();
    await page.setViewportSize({ width: 2200, height: 900 });
    await ui.shown('coverage-wide');
    await page.setViewportSize({ width: 660, height: 1200 });
    await ui.shown('coverage-narrow');
    assert.ok(await panel.locator('html').evaluate((root) => root.scrollWidth <= root.clientWidth));
    await page.setViewportSize(size);

    writeFileSync(join(folder, 'more.searches.json'), '{ "catalog": "tools.json", "searches": [{ "query": ');
    await panel.locator('.notice.warning').getByRole('button', { name: 'more.searches.json' }).click();
    await ui.sees('.tab.active', 'more.searches.json');
    await ui.shown('coverage-broken');
  },

  async 'set up tool search with the tools that logs and saved searches suggest'({ ui, folder }) {
    const path = join(folder, 'tools.json');
    const read = () => JSON.parse(readFileSync(path, 'utf8'));
    const tools = read().flatMap(({ type, defer_loading: _flag, cache_control: _mark, ...tool }) => (type ? [] : tool));
    writeJson(path, tools);
    writeJson(join(folder, 'bare.json'), tools);
    writeJson(join(folder, 'toolwright.json'), {});
    saveMoreSearches(folder);

    await ui.openFile('bare.json');
    await ui.command('Toolwright: Set Up Tool Search');
    await ui.pick('BM25');
    await ui.sees('.quick-input-widget', 'There is no evidence');
    await ui.shown('keep-no-evidence');
    for (const [log, said] of [
      ['searcher.mjs', 'Found no request or response'],
      ['traffic.jsonl', 'rest on the logs'],
    ]) {
      await ui.page.locator('.quick-input-titlebar').getByLabel('Suggest from Logs').click();
      await ui.choosePath(join(folder, log));
      await ui.sees('.quick-input-widget', said);
    }
    await ui.sees('.quick-input-list .monaco-list-row', /called/i);
    await ui.shown('keep-from-logs');
    await ui.page.keyboard.press('Escape');

    await ui.openFile('tools.json');
    await ui.command('Toolwright: Set Up Tool Search');
    await ui.pick('BM25');
    await ui.sees('.quick-input-list .monaco-list-row', /billing_refund_payment.*not returned by 2 of its 5/);
    await ui.shown('keep-suggested');
    await ui.tick('2/2');
    await ui.sees('.notification-toast', 'Saves');
    await ui.command('File: Save All Files');
    await ui.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    const loaded = read().filter(({ type, defer_loading: isDeferred }) => !type && !isDeferred);
    assert.ok(loaded.length <= 5 && loaded.some(({ name }) => name === 'billing_refund_payment'));
  },
};
