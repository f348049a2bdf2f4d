// Go to API Error, where the hover cannot explain it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from './code-server.js';

const tool = (name, type) => ({
  name,
  description: `Weigh one crate of the kind ${name}, and tell how heavy it is.`,
  input_schema: { type: 'object', properties: { id: { type, description: 'Its label.' } } },
});
const REQUEST = {
  model: 'claude-opus-5',
  max_tokens: 100,
  tools: Array.from({ length: 200 }, (_, index) => tool(`weigh_${index}`, index === 150 ? 'int' : 'string')),
  messages: [{ role: 'user', content: [{ type: 'image', source: { type: 'url', url: 'crate.bmp' } }] }],
};
const INVALID = '{"type":"error","error":{"message":"tools.150.custom.input_schema: JSON schema is invalid"}}';

async function paste(ui, message) {
  await ui.command('Notifications: Clear All Notifications');
  await ui.command('Toolwright: Go to API Error');
  await ui.answer('Paste the API', message);
}

export const API_ERROR_JOURNEYS = {
  async 'explain an API error in a minified request, without a rule, and when it is silenced'({ ui, folder }) {
    writeFileSync(join(folder, 'minified.json'), JSON.stringify(REQUEST));
    writeJson(join(folder, 'excluded.json'), REQUEST);
    writeJson(join(folder, 'toolwright.json'), { exclude: ['excluded.json'] });
    await ui.openFile('minified.json');
    await paste(ui, INVALID);
    await ui.sees('.notification-toast', '"weigh_150"');
    await ui.shown('api-error-minified');

    await ui.openFile('excluded.json');
    await paste(ui, 'messages.0.content.0.image.source.url.url: Only HTTPS URLs are supported.');
    await ui.sees('.notification-toast', 'has no rule for this error');
    await ui.sees('.view-line', 'crate.bmp');
    await ui.shown('api-error-no-rule');
    await paste(ui, INVALID);
    await ui.sees('.notification-toast', 'excludes this file');
    await ui.shown('api-error-silenced');
  },
};
