// What a user does in the workbench, through Playwright.

import { join } from 'node:path';

export function workbench(page) {
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  const input = page.locator('.quick-input-box input');
  const row = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();

  const ui = {
    page,
    panel: page.frameLocator('iframe.webview.ready').frameLocator('#active-frame'),
    sees: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: 'attached' }),

    /** Marks a state that is worth a look: with SCREENSHOTS set to a folder, it is saved there. */
    async shown(name) {
      if (!process.env.SCREENSHOTS) return;
      await page.waitForTimeout(500);
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    },

    /** Commands of an extension that is still starting are not listed yet, so the palette is asked again. */
    async command(title) {
      await ui.quickOpen(`>${title}`, title);
    },
    async quickOpen(text, label = text) {
      for (let tries = 0; ; tries++) {
        try {
          await page.keyboard.press('F1');
          await input.fill(text, { timeout: 3000 });
          return await row(label).click({ timeout: 3000 });
        } catch (error) {
          if (tries === 15) throw error;
          await page.keyboard.press('Escape');
        }
      }
    },
    async openFile(name) {
      await ui.quickOpen(name);
      await page.locator(`.monaco-editor[data-uri$="/${name}"]`).first().waitFor();
    },
    async goTo(line, column = 1) {
      await page.keyboard.press('F1');
      await input.fill(`:${line}:${column}`);
      await row(`line ${line}`).waitFor();
      await page.keyboard.press('Enter');
    },
    pick: (label) => row(label).click(),
    /** Answers the input box whose prompt holds `prompt`. */
    async answer(prompt, text) {
      await page.locator('.quick-input-widget:visible', { hasText: prompt }).waitFor();
      await input.fill(text);
      await page.keyboard.press('Enter');
    },
    /** The file dialog rewrites its box while it reads folders, so the path is entered until the dialog has taken it. */
    async choosePath(path) {
      const parentRow = page.locator('.quick-input-widget:visible .monaco-list-row .label-name', { hasText: /^\.\.$/ });
      await parentRow.waitFor();
      for (let tries = 0; tries < 20 && (await parentRow.isVisible()); tries++) {
        await input.fill(path);
        await page.waitForTimeout(500);
        if ((await input.inputValue()) !== path) continue;
        await page.keyboard.press('Enter');
        await parentRow.waitFor({ state: 'hidden', timeout: 5000 }).catch(() => {});
      }
    },
    async tick(prompt, ...labels) {
      await page.locator('.quick-input-widget:visible', { hasText: prompt }).waitFor();
      for (const label of labels) {
        await input.fill(label);
        await row(label).locator('.monaco-checkbox').click();
      }
      await page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).click();
    },
    confirm: (button) => page.locator('.monaco-dialog-box .monaco-button', { hasText: button }).click(),
    async showFixes() {
      await page.locator('.lightBulbWidget, [class*="codicon-gutter-lightbulb"]').first().waitFor();
      // VS Code drops the request if another extension starts, or the findings change, while it waits.
      for (let tries = 0; ; tries++) {
        try {
          await page.keyboard.press('Control+.');
          return await page.locator('.action-widget .monaco-list-row').first().waitFor({ timeout: 10_000 });
        } catch (error) {
          if (tries === 3) throw error;
        }
      }
    },
    async chooseFix(title) {
      await ui.showFixes();
      const focused = page.locator('.action-widget .monaco-list-row.focused');
      for (let steps = 0; steps < 20 && !(await focused.textContent()).includes(title); steps++)
        await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    },
  };
  return ui;
}
