// A server that is run, from its line in the settings to a finding in its code.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEPOT } from '../support/programs.js';
import { writeJson } from './code-server.js';

function addDepot(folder, settings = DEPOT['toolwright.json']) {
  const script = join(folder, 'served/depot/depot.sh');
  mkdirSync(join(script, '..'), { recursive: true });
  writeFileSync(script, DEPOT['depot/depot.sh']);
  writeJson(join(folder, 'served/toolwright.json'), settings);
  return script;
}

const status = (page, text) => page.locator('.statusbar-item', { hasText: text });

export const PROGRAM_JOURNEYS = {
  async 'run a server, see its finding in its code, and cure it by saving'({ ui, folder }) {
    const { page, panel } = ui;
    const script = addDepot(folder);
    await ui.openFile('depot.sh');
    await status(page, 'List tools').click();
    await ui.sees('.monaco-dialog-box', 'sh depot/depot.sh');
    await ui.shown('program-consent');
    await ui.confirm('Run');
    await ui.sees('.squiggly-warning');
    await ui.command('Toolwright: Preview Tool Search');
    await panel.locator('#search').fill('sticker');
    await panel.getByText('served · 2 tools').waitFor();

    await page.locator('.tab', { hasText: 'depot.sh' }).click();
    await ui.goTo(8, 22);
    await page.keyboard.press('Control+D');
    await page.keyboard.insertText('Print the label, a sticker that a shipment needs once it is packed.');
    await status(page, 'Tools out of date').waitFor();
    await ui.shown('program-out-of-date');
    await page.keyboard.press('Control+S');
    await panel.getByRole('button', { name: 'print_label' }).waitFor();
    await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    await status(page, /List(ing)? tools|out of date/).waitFor({ state: 'hidden' });

    // A change from outside, such as a checkout, starts nothing.
    writeFileSync(script, `echo no database >&2; exit 1\n${readFileSync(script, 'utf8')}`);
    await status(page, 'Tools out of date').click();
    await ui.sees('.notification-toast', 'no database');
    await status(page, 'Listing tools failed').waitFor();
    await ui.shown('program-failed');

    writeFileSync(script, DEPOT['depot/depot.sh']);
    await ui.command('Developer: Reload Window');
    await page.waitForEvent('load');
    await status(page, 'List tools').click();
    await ui.sees('.squiggly-warning');
  },

  async 'offer to run a program whose folder has come since the start'({ ui, folder }) {
    await ui.openFile('tools.json');
    await ui.sees('.codelens-decoration');
    addDepot(folder);
    await ui.quickOpen('served/toolwright.json', 'toolwright.json');
    await status(ui.page, 'List tools').waitFor();
    await ui.sees('.squiggly-warning');
    await ui.goTo(4, 16);
    await ui.chooseFix('Run it');
    await ui.sees('.monaco-dialog-box', 'sh depot/depot.sh');
    await ui.shown('program-quick-fix');
  },

  async 'start no program that was not agreed to, and cancel one that hangs'({ ui, folder }) {
    const { page } = ui;
    addDepot(folder, { sources: [{ command: 'echo $$ > pid; exec sleep 600', code: 'depot' }] });
    const pidFile = join(folder, 'served/pid');
    await ui.openFile('depot.sh');
    await status(page, 'List tools').click();
    await ui.confirm('Cancel');
    await ui.goTo(2);
    await page.keyboard.insertText('# ');
    await page.keyboard.press('Control+S');
    await page.locator('.tab.dirty').waitFor({ state: 'detached' });
    await page.waitForTimeout(2000);
    assert.equal(existsSync(pidFile), false);

    await ui.command('Toolwright: List Tools from Programs');
    await ui.confirm('Run');
    await status(page, 'Listing tools').first().waitFor();
    await page.locator('.notification-toast .monaco-button', { hasText: 'Cancel' }).click();
    await status(page, 'Tools out of date').waitFor();
    assert.throws(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0), { code: 'ESRCH' });
  },
};
