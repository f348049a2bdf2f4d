// Claude drafts saved searches.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { draft, NEVER, structured } from '../support/messages-api.js';

const COMMAND = 'Toolwright: Draft Searches with Claude';
const FILE = 'tools.drafted.searches.json';

export const DRAFT_JOURNEYS = {
  async 'draft searches, cancel on the way, and draft the rest'({ ui, api, folder }) {
    const { page } = ui;
    const saved = () => JSON.parse(readFileSync(join(folder, FILE), 'utf8')).searches;
    const notified = (text) => ui.sees('.notification-toast', text);
    api.requests.length = 0;
    await ui.openFile('tools.json');
    await ui.sees('.codelens-decoration', 'tokens');

    await ui.command(COMMAND);
    await ui.sees('.monaco-dialog-box', 'At list prices');
    await ui.shown('draft-cost');
    await ui.confirm('Cancel');
    assert.equal(api.requests.length, 0);

    api.script.push(draft, NEVER, NEVER, NEVER, NEVER);
    await ui.command(COMMAND);
    await ui.confirm('Draft');
    await ui.answer('API key', api.key);
    await ui.confirm('Send');
    while (api.script.length > 0) await page.waitForTimeout(50);
    await notified(/1 of \d+ requests in [1-9]/);
    await ui.shown('draft-progress');
    const first = saved();
    await ui.command(COMMAND);
    await notified('already drafting');
    await page.locator('.notification-toast .monaco-button', { hasText: 'Cancel' }).click();
    await notified(`Added ${first.length} searches`);
    await ui.sees('.tab.active', FILE);

    api.script.push(structured('', 'refusal'));
    await page.locator('.notification-toast .monaco-button', { hasText: 'Draft the Rest' }).click();
    await ui.confirm('Draft');
    await notified('Claude declined');
    await ui.shown('draft-done');
    assert.deepEqual(saved().slice(0, first.length), first);

    // Text that the user has not saved is theirs to save.
    const onDisk = saved();
    await ui.goTo(1, 2);
    await page.keyboard.type(' ');
    await ui.command(COMMAND);
    await ui.confirm('Draft');
    await notified('The file is not saved yet');
    assert.deepEqual(saved(), onDisk);
    await ui.command(COMMAND);
    await notified('has at least 5 saved searches');
  },
};
