// Live calls that wait, are cancelled, or outlast what the panel shows.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BM25, DEFERRED, tool } from '../../server/src/rules/samples.ts';
import { httpError, message, NEVER, searchCall, searchError, searchResult, toolCall } from '../support/messages-api.js';
import { writeJson } from './code-server.js';

const OVERLOADED = httpError(529, 'overloaded_error', 'Overloaded');

async function openPanel({ ui, api }) {
  api.requests.length = 0;
  await ui.openFile('tools.json');
  await ui.sees('.codelens-decoration', 'tokens');
  await ui.command('Toolwright: Preview Tool Search');
  const box = ui.panel.locator('#search');
  await box.fill('cancel subscription');
  await ui.panel.locator('.offline .row').first().waitFor();
  return box;
}

export const LIVE_JOURNEYS = {
  async 'wait for a live search, cancel it from anywhere, and pay once'({ ui, api, folder }) {
    const { page, panel } = ui;
    const shows = (text) => panel.getByText(text).waitFor();
    const isSent = async () => {
      while (api.script.length > 0) await page.waitForTimeout(50);
    };
    const cancel = async () => {
      await page.keyboard.press('Escape');
      await shows('Cancelled.');
    };
    const box = await openPanel({ ui, api });
    await box.press('Control+Enter');
    await shows('Set API Key…');
    await ui.command('Toolwright: Set API Key');
    await ui.answer('API key', api.key);
    await panel.getByText('Set API Key…').waitFor({ state: 'detached' });

    api.script.push(OVERLOADED, NEVER);
    await box.press('Control+Enter');
    await ui.confirm('Send');
    await isSent();
    await shows(/Waiting for the API… [1-9]/);
    await shows(/Try 2 of \d is under way/);
    await ui.shown('live-waiting');
    await cancel();

    api.script.push(NEVER);
    await panel.getByRole('button', { name: 'Run on API' }).dblclick({ delay: 100 });
    await isSent();
    await box.press('Control+Enter');
    await shows(/Waiting for the API… [1-9]/);
    await box.press('ArrowDown');
    await cancel();
    assert.equal(api.requests.length, 3);

    // The answer comes while another catalog is shown, and its own is closed.
    const { promise: answer, resolve: sendAnswer } = Promise.withResolvers();
    api.script.push(() => answer);
    await box.press('Control+Enter');
    await isSent();
    writeJson(join(folder, 'depot.json'), [BM25, tool(DEFERRED)]);
    const switchTo = async (name) => {
      const tab = page.locator('.tab', { hasText: /(tools|depot)\.json/ });
      const shownName = await tab.textContent();
      await tab.click();
      await ui.openFile(name);
      await page.locator('.tab', { hasText: shownName }).click({ button: 'middle' });
      await shows(`${name} ·`);
    };
    await switchTo('depot.json');
    assert.equal(await panel.locator('.live').count(), 0);
    sendAnswer(message([searchCall('s', { query: 'cancel subscription' }), searchResult('s', ['ops_roll_back'])]));
    await switchTo('tools.json');
    await shows('differs from offline');
    assert.equal(await panel.getByText('has changed').count(), 0);
    await page.locator('.tab', { hasText: 'tools.json' }).click();
    await ui.goTo(5, 21);
    await page.keyboard.type('x');
    await shows('The catalog has changed since this ran.');
    await ui.command('File: Revert File');

    await panel.getByRole('tab', { name: 'Budget' }).click();
    await panel.getByRole('button', { name: 'Count on API' }).click();
    await shows('counted by the API');
    await switchTo('depot.json');
    await shows('estimated for');
    await switchTo('tools.json');
    await shows('counted by the API');
    writeJson(join(folder, 'toolwright.json'), { model: 'claude-opus-5-5' });
    await shows('estimated for claude-opus-5-5');
    await panel.getByRole('button', { name: 'Count on API' }).click();
    await shows('counted by the API for claude-opus-5-5');
    await ui.command('Toolwright: Clear API Key');
    await shows('estimated for claude-opus-5-5');
  },

  async 'see what Claude did about a task, save it, and run it live as a test'({ ui, api, folder }) {
    const { page, panel } = ui;
    const shows = (text) => panel.getByText(text).waitFor();
    const box = await openPanel({ ui, api });
    await panel.getByLabel('Limit').fill('2');
    await panel.getByRole('button', { name: 'Why Not This Tool?' }).click();
    await page.locator('.quick-input-box input').fill('ops_roll_back');
    await ui.pick('ops_roll_back');
    await panel.locator('.verdict').waitFor();
    await panel.getByRole('radio', { name: 'Task' }).click();

    const searches = [
      searchCall('s1', { pattern: '(subscription' }),
      searchError('s1', 'invalid_tool_input', 'missing )'),
      searchCall('s2', { pattern: 'subscription' }),
      searchResult('s2', ['billing_get_subscription']),
    ];
    const calls = [toolCall('billing_get_subscription'), toolCall('billing_change_plan', 'toolu_2')];
    api.script.push(message(searches, 'max_tokens'), message([...searches, ...calls], 'tool_use'));
    await box.press('Control+Enter');
    await panel.getByRole('button', { name: 'Set API Key…' }).click();
    await ui.answer('API key', api.key);
    await ui.confirm('Send');
    await shows('stop reason max_tokens');
    await shows('pattern "(subscription"');
    await ui.shown('task-cut-off');
    await box.press('Control+Enter');
    await shows('It then chose billing_get_subscription and billing_change_plan');
    await ui.shown('task-calls');

    await panel.getByRole('button', { name: 'Save as Test…' }).click();
    await ui.tick('Save as test');
    await ui.sees('.notification-toast', 'saved in tools.searches.json');
    assert.deepEqual(JSON.parse(readFileSync(join(folder, 'tools.searches.json'), 'utf8')).searches.at(-1), {
      task: 'cancel subscription',
      expect: ['billing_get_subscription', 'billing_change_plan'],
    });

    await ui.command('Notifications: Clear All Notifications');
    await ui.command('Testing: Focus on Test Explorer View');
    const suite = page.locator('.test-explorer .monaco-list-row', { hasText: 'tools.searches.json' });
    api.script.push(NEVER, NEVER, NEVER, OVERLOADED, NEVER);
    await suite.click({ button: 'right' });
    await page.locator('.monaco-menu .action-label', { hasText: 'Execute Using Profile' }).first().hover();
    await page.keyboard.press('Enter');
    await ui.pick('Live (billed)');
    await ui.sees('.notification-toast', /0 of \d+ searches in [1-9]\d* s\. .*Try 2 of/);
    await ui.shown('live-tests-waiting');
    await page.locator('.notification-toast .monaco-button', { hasText: 'Cancel' }).click();
    await page.locator('.notification-toast', { hasText: 'Running live' }).waitFor({ state: 'detached' });
    assert.equal(api.requests.length, 2 + 5);
  },
};
