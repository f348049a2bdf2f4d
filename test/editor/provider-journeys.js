// Live calls through a cloud. The editor starts with made-up credentials and a loopback address for those used here.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CLOUD_KEY } from '../support/providers.js';
import { writeJson } from './code-server.js';

export const PROVIDER_JOURNEYS = {
  async 'choose a provider, and agree to each place that the catalog goes to'({ ui, api, folder, editor }) {
    const { panel } = ui;
    const shows = (text) => panel.getByText(text).first().waitFor();
    const asks = (text) => ui.sees('.monaco-dialog-box', text);
    const box = panel.locator('#search');
    const run = () => panel.getByRole('button', { name: 'Run on API' }).click();
    /** The panel drops a failure once the account has changed, which shows that the setting has arrived. */
    const switchAfterFailure = async (settings) => {
      await panel.locator('.notice').first().waitFor();
      editor.setMachineSettings(settings);
      await panel.locator('.notice').first().waitFor({ state: 'detached' });
    };
    api.requests.length = 0;

    writeJson(join(folder, '.vscode/settings.json'), { 'toolwright.provider': 'vertex' });
    await ui.openFile('tools.json');
    await ui.sees('.codelens-decoration', 'tokens');
    await ui.command('Toolwright: Set API Key');
    await ui.answer('API key', api.key);
    await ui.sees('.notification-toast', 'The API key is stored');
    await ui.command('Toolwright: Preview Tool Search');
    await box.fill('cancel subscription');
    api.script.push({ status: 400, body: {} });
    await run();
    await asks(`Send this catalog to ${new URL(api.url).host}?`);
    await ui.confirm('Send');

    await switchAfterFailure({ 'toolwright.provider': 'foundry' });
    await run();
    await shows('needs a key in ANTHROPIC_FOUNDRY_API_KEY');
    await ui.shown('provider-missing');

    await switchAfterFailure({ 'toolwright.provider': 'bedrock-messages' });
    await run();
    await asks('Send this catalog to Amazon Bedrock?');
    await ui.confirm('Cancel');
    await shows('Cancelled.');
    assert.equal(api.requests.length, 1);
    await run();
    await ui.confirm('Send');
    await panel.locator('.live .row', { hasText: 'billing_get_subscription' }).waitFor();
    assert.equal(api.requests[1].body.model, 'anthropic.claude-haiku-5-5');

    api.script.push({ status: 403, body: { message: 'The token has expired.' } });
    await run();
    await shows('aws sso login');
    assert.equal(await panel.getByText('Set API Key…').count(), 0);
    await ui.shown('provider-refused');

    await switchAfterFailure({ 'toolwright.provider': 'vertex' });
    await panel.getByRole('tab', { name: 'Budget' }).click();
    await panel.getByRole('button', { name: /Count/ }).click();
    await asks(`${api.url}/projects/depot/locations/global`);
    await ui.shown('provider-consent');
    await ui.confirm('Send');
    await shows(/counted by the API/i);
    assert.match(api.requests.at(-1).url, /count-tokens:rawPredict$/);

    const [first, ...others] = api.requests.map(({ headers }) => headers.authorization);
    assert.deepEqual([first, ...new Set(others)], [`Bearer ${api.key}`, `Bearer ${CLOUD_KEY}`]);
  },
};
