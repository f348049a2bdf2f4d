// The history of a request, and the tools that it defines.
import { join } from 'node:path';
import { writeJson } from './code-server.js';

const definition = { name: 'parcel.track', description: 'Track a parcel and tell when it will arrive.' };
const REQUEST = {
  model: 'claude-opus-5',
  max_tokens: 100,
  messages: [
    { role: 'user', content: 'Where is my parcel?' },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'find_tools', input: {} }] },
    { role: 'user', content: 'Are you there?' },
    { role: 'system', content: [{ type: 'tool_addition', tool: { type: 'tool_definition', definition } }] },
  ],
};

export const HISTORY_JOURNEYS = {
  async 'mend the history of a request that lists no tools'({ ui, folder }) {
    writeJson(join(folder, 'interrupted.json'), REQUEST);
    await ui.openFile('interrupted.json');
    await ui.command('Problems: Focus on Problems View');
    await ui.sees('.markers-panel .monaco-list-row', 'has no "tool_result"');
    await ui.sees('.markers-panel .monaco-list-row', 'The name "parcel.track" holds');
    await ui.page.locator('.tab', { hasText: 'interrupted.json' }).click();
    await ui.goTo(15, 22);
    await ui.shown('history-findings');
    await ui.chooseFix('Add a result');
    await ui.sees('.view-line', 'is_error');
    await ui.shown('history-mended');
  },
};
