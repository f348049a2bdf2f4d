// Tune in the panel, and the refactor preview in which its changes are taken or left.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from './code-server.js';
import { saveMoreSearches } from './coverage-journeys.js';

async function tune({ page, panel }) {
  await panel.getByRole('button', { name: 'Tune…' }).click();
  await panel.getByText('Tick the changes').waitFor();
  const preview = page.locator('.bulk-edit-panel');
  await preview.locator('.monaco-list-row', { hasText: 'Search-terms' }).first().waitFor();
  return preview;
}

async function saveAll(ui) {
  await ui.command('File: Save All Files');
  await ui.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
}

export const TUNING_JOURNEYS = {
  async 'tune, discard, take all changes but one, and undo them at once'({ ui, folder }) {
    const { page, panel } = ui;
    const read = () => readFileSync(join(folder, 'tools.json'), 'utf8');
    const before = read();
    saveMoreSearches(folder);
    await ui.openFile('tools.json');
    await ui.command('Toolwright: Show Search Coverage');
    const preview = await tune(ui);
    await preview.locator('.monaco-button', { hasText: 'Discard' }).click();
    await panel.getByText('Nothing was changed.').waitFor();

    await tune(ui);
    const boxes = preview.locator('.edit-checkbox');
    await boxes.first().check();
    await boxes.last().uncheck();
    const offered = (await boxes.count()) - 1;
    await ui.shown('tune-preview');
    await preview.locator('.monaco-list-row').last().click();
    await ui.sees('.tab', 'Refactor Preview');
    await preview.locator('.monaco-button', { hasText: 'Apply' }).click();
    await panel.getByText('one Undo takes them back').waitFor();
    await saveAll(ui);
    await ui.shown('tune-applied');
    assert.equal(read().split('Search-terms:').length - 1, offered - 1);
    assert.equal(read().replaceAll(/ Search-terms: [^.]+\./g, ''), before);

    await page.locator('.tab', { hasText: 'tools.json' }).click();
    await page.keyboard.press('Control+z');
    await ui.sees('.tab.dirty');
    await saveAll(ui);
    assert.equal(read(), before);
  },

  async 'tune a docstring, after being told that there are no searches'({ ui, folder }) {
    const { panel } = ui;
    for (const withSearches of ['tools.searches.json', 'faulty.json']) rmSync(join(folder, withSearches));
    await ui.openFile('library.py');
    await ui.command('Toolwright: Show Search Coverage');
    await panel.getByRole('button', { name: 'Tune…' }).click();
    await panel.locator('.notice.warning', { hasText: 'this catalog has none' }).waitFor();

    const searches = [{ query: 'prolong my rental', expect: ['renew_loan'] }];
    writeJson(join(folder, 'library-server', 'package.searches.json'), { catalog: '.', searches });
    await panel.locator('.rank-row', { hasText: 'renew_loan' }).waitFor();
    const preview = await tune(ui);
    await panel.getByText('too few searches to hold any out').waitFor();
    await preview.locator('.edit-checkbox').first().check();
    await preview.locator('.monaco-button', { hasText: 'Apply' }).click();
    await panel.getByText('one Undo takes them back').waitFor();
    await panel.getByRole('button', { name: 'Tune…' }).click();
    await panel.getByText('every saved search passes').waitFor();
    await saveAll(ui);
    await ui.shown('tune-docstring');
    assert.match(readFileSync(join(folder, 'library-server', 'library.py'), 'utf8'), /Search-terms: prolong, rental/);
  },
};
