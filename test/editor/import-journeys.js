// Journeys through an import: from the walkthrough, again after the source has changed, and with nothing to import.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from './code-server.js';

const TOAST = '.notification-toast';
const PICKER = '.quick-input-widget:visible';
const served = (name, description) => ({ name, description, inputSchema: { type: 'object' } });
const SCAN = served('scan', 'Scans the label of a parcel, and tells where it is going.');
const OPEN = served('open', 'Opens a parcel, and lists what is inside it.');

async function pickDepot(ui, folder) {
  await ui.pick('Files…');
  await ui.choosePath(join(folder, 'depot.json'));
  await ui.answer('A prefix for', 'depot');
  await ui.pick(/^\s*Import/);
}

async function importDepot(ui, folder, target) {
  await ui.command('Notifications: Clear All Notifications');
  await ui.command('Toolwright: Import Tools');
  await pickDepot(ui, folder);
  await ui.pick(target);
}

const press = (ui, button) => ui.page.locator(`${TOAST} .monaco-button`, { hasText: button }).click();
const allSaved = (ui) => ui.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });

export const IMPORT_JOURNEYS = {
  async 'importing from the walkthrough takes the keys, and sets up the catalog that it made'({ ui, folder }) {
    const { page } = ui;
    writeJson(join(folder, 'depot.json'), [SCAN, OPEN]);
    await ui.command('Welcome: Open Walkthrough');
    await ui.pick('Toolwright');
    await page.locator('.getting-started-step .monaco-button').first().click();
    await ui.sees('.squiggly-error');
    // The button is pressed while its step is still sliding open.
    await page.locator('.getting-started-step', { hasText: 'Cut the cost' }).evaluate((step) => {
      step.click();
      step.querySelector('.monaco-button').click();
    });
    await ui.sees(PICKER, 'A folder…');
    await page.waitForTimeout(1500);
    await page.keyboard.type('Files');
    await ui.shown('import-walkthrough');
    assert.equal(await page.locator('.quick-input-box input').inputValue(), 'Files');

    await pickDepot(ui, folder);
    await ui.sees(PICKER, 'A new catalog');
    assert.doesNotMatch(await page.locator(PICKER).textContent(), /Untitled/);
    await ui.pick('A new catalog');
    await ui.sees(PICKER, 'A name for');
    await page.locator('.quick-input-box input').fill('tools.json');
    await ui.sees(PICKER, 'will be merged into it');
    await ui.shown('import-new-name');
    await ui.answer('will be merged into it', 'made/lean.yaml');
    await ui.sees(TOAST, 'Read 2 tools: 2 new.');
    assert.match(readFileSync(join(folder, 'made/lean.yaml.lock.json'), 'utf8'), /"\.\.\/depot\.json"/);

    await ui.openFile('tools.json');
    await ui.command('Notifications: Show Notifications');
    await page.locator('.notifications-center .monaco-button', { hasText: 'Set Up Tool Search' }).click();
    await ui.sees(PICKER, 'Set up tool search in lean.yaml');
    await ui.shown('import-set-up');
  },

  async 'importing again shows a conflict, can be undone, and prunes'({ ui, folder }) {
    const { page } = ui;
    const onDisk = () => ['lean.json', 'lean.lock.json'].map((name) => readFileSync(join(folder, name), 'utf8'));
    writeJson(join(folder, 'depot.json'), [SCAN, OPEN]);
    writeFileSync(join(folder, 'lean.json'), '[]');
    await importDepot(ui, folder, 'Merge into a catalog');
    await ui.choosePath(join(folder, 'lean.json'));
    await ui.sees(TOAST, /2 new\.(?! lean)/);
    await ui.goTo(4, 21);
    await page.keyboard.type('Mine. ');
    await page.keyboard.press('Control+s');
    await allSaved(ui);
    const before = onDisk();

    writeJson(join(folder, 'depot.json'), [
      served('scan', 'Scans a barcode.'),
      served('seal', 'Seals a parcel with tape.'),
    ]);
    const summary = '1 new, 1 in conflict, 1 gone';
    await importDepot(ui, folder, 'Merge into lean.json');
    await ui.sees(TOAST, summary);
    await ui.shown('import-again');
    await press(ui, 'Show Report');
    await ui.sees('.view-line', /source:\s+"Scans\sa\sbarcode/);
    await ui.sees(TOAST, 'Prune 1 Tool');
    await ui.shown('import-report');

    await page.locator('.tab', { hasText: 'lean.json' }).click();
    await page.keyboard.press('Control+z');
    await ui.sees('.tab.dirty', 'lean.lock.json');
    await importDepot(ui, folder, 'Merge into lean.json');
    await ui.sees(TOAST, `${summary}. lean.json and lean.lock.json are not saved yet`);
    await ui.shown('import-unsaved');
    await page.locator('.tab', { hasText: 'lean.json' }).click();
    await page.keyboard.press('Control+z');
    await page.locator('.view-line', { hasText: '"depot_seal"' }).first().waitFor({ state: 'detached' });
    await ui.command('File: Save All Files');
    await allSaved(ui);
    assert.deepEqual(onDisk(), before);

    await importDepot(ui, folder, 'Merge into lean.json');
    await ui.sees(TOAST, summary);
    utimesSync(join(folder, 'lean.lock.json'), 0, 0);
    await press(ui, 'Prune 1 Tool');
    await ui.sees(TOAST, 'The lock has changed since');
    await importDepot(ui, folder, 'Merge into lean.json');
    await press(ui, 'Prune 1 Tool');
    await ui.sees(TOAST, '1 removed');
    await ui.shown('import-pruned');
    assert.doesNotMatch(onDisk().join(), /depot_open/);
    assert.match(onDisk()[0], /Mine\. Scans/);
  },

  async 'importing nothing leaves no file, and a stale notification acts on no other catalog'({ ui, folder }) {
    const lean = join(folder, 'lean.json');
    const importIntoNew = async () => {
      await importDepot(ui, folder, 'A new catalog');
      await ui.answer('A name for', 'lean.json');
    };
    await ui.openFile('tools.json');
    writeJson(join(folder, 'depot.json'), {});
    await importIntoNew();
    await ui.sees(TOAST, 'depot.json: It holds no tools');
    await ui.shown('import-nothing');
    assert.deepEqual([existsSync(lean), await ui.page.locator(TOAST, { hasText: 'Set Up' }).count()], [false, 0]);

    writeJson(join(folder, 'depot.json'), [SCAN, OPEN]);
    await importIntoNew();
    await ui.sees(TOAST, '2 new');
    await ui.page.keyboard.press('Control+a');
    await ui.page.keyboard.press('Delete');
    await press(ui, 'Set Up Tool Search');
    await ui.sees(TOAST, 'no longer holds a catalog');
  },

  async 'importing into unsaved text that shows no tools is refused'({ ui, folder }) {
    writeJson(join(folder, 'depot.json'), [SCAN]);
    writeFileSync(join(folder, 'notes.json'), '');
    await ui.openFile('notes.json');
    await ui.page.keyboard.type('12345');
    await importDepot(ui, folder, 'A new catalog');
    await ui.answer('A name for', 'notes.json');
    await ui.sees(TOAST, 'Save notes.json first');
  },
};
