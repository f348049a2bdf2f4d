// Takes the pictures in docs/images from the real editor: npm run screenshots
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startCodeServer } from './code-server.js';
import { saveMoreSearches } from './coverage-journeys.js';
import { workbench } from './workbench.js';

const home = mkdtempSync(join(tmpdir(), 'toolwright-editor-'));
const folder = join(home, 'examples');
cpSync('examples', folder, { recursive: true });
const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'editor.wordWrap': 'on',
  'editor.fontSize': 13,
  'editor.stickyScroll.enabled': false,
  'breadcrumbs.enabled': false,
  // The example's dependencies are not installed.
  'js/ts.validate.enabled': false,
  'typescript.validate.enable': false,
};
const editor = await startCodeServer(home, { settings });

try {
  const ui = workbench(await editor.open(folder, { viewport: { width: 1280, height: 720 } }));
  const { page, panel } = ui;
  const capture = async (name) => {
    // Away from anything that has a tooltip.
    await page.mouse.move(24, 500);
    await page.waitForTimeout(1000);
    await page.screenshot({ path: `docs/images/${name}.png` });
  };

  await ui.openFile('tools.json');
  await ui.sees('.codelens-decoration');
  await ui.command('View: Toggle Primary Side Bar Visibility');
  await ui.command('Toolwright: Show Token Budget');
  await panel.locator('.chart').first().waitFor();
  await capture('budget');

  saveMoreSearches(folder);
  await panel.getByRole('tab', { name: 'Coverage' }).click();
  await panel.getByRole('button', { name: /^The searches of billing_refund_payment.*missed/ }).click();
  await panel.locator('.placings').waitFor();
  await capture('coverage');

  await panel.getByRole('button', { name: 'Tune…' }).click();
  await page.locator('.bulk-edit-panel .edit-checkbox').first().check();
  await capture('tune');
  await page.locator('.bulk-edit-panel .monaco-button', { hasText: 'Discard' }).click();

  await ui.command('View: Close All Editors');
  await ui.openFile('server.ts');
  await ui.goTo(22, 6);
  await ui.sees('.squiggly-warning');
  await ui.chooseFix('Explain in the search panel');
  await panel.getByText('only inside its name').waitFor();
  await page.locator('.tab', { hasText: 'server.ts' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Alt+F8');
  await ui.sees('.marker-widget');
  await capture('editor');
} finally {
  await editor.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
