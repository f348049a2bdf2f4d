// The Coverage tab, and the tools to keep loaded that follow from it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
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

function saveSearches(folder) {
  const searches = Object.entries(QUERIES).flatMap(([name, queries]) =>
    queries.map((query) => ({ query, expect: [name] })),
  );
  writeJson(join(folder, 'more.searches.json'), {
    catalog: 'tools.json',
    searches: [...searches, { query: 'delete a purchase order', reject: ['erp_delete_po'] }],
  });
}

export const COVERAGE_JOURNEYS = {
  async 'read the coverage, follow a miss by keyboard, and see edits and a broken file'({ ui, folder }) {
    const { page, panel } = ui;
    saveSearches(folder);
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
    await panel.getByRole('tab', { name: 'Coverage' }).click();
    await ui.command('View: Toggle Maximize Editor Group');
    await ui.shown('coverage-wide');
    await ui.command('View: Toggle Maximize Editor Group');
    const size = page.viewportSize();
    await page.setViewportSize({ width: 660, height: 1200 });
    await ui.shown('coverage-narrow');
    assert.ok(await panel.locator('html').evaluate((root) => root.scrollWidth <= root.clientWidth));
    await page.setViewportSize(size);

    writeFileSync(join(folder, 'more.searches.json'), '{ "catalog": "tools.json", "searches": [{ "query": ');
    await panel.locator('.notice.warning').getByRole('button', { name: 'more.searches.json' }).click();
    await ui.sees('.tab.active', 'more.searches.json');
    await ui.shown('coverage-broken');
  },
};
