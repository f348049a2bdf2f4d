// The Budget tab.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BM25, DEFERRED, tool } from '../../server/src/rules/samples.ts';
import { writeJson } from './code-server.js';

const toNumber = (text) => Number(text.replace(/\D/g, ''));

export const BUDGET_JOURNEYS = {
  async 'add up the budget, and see saved searches change what a search costs'({ ui, folder }) {
    const { panel } = ui;
    const tools = Array.from({ length: 120 }, (_, index) =>
      tool({ name: `depot${index % 14}_track_${index}`, ...(index % 40 < 39 && DEFERRED) }),
    );
    const heavy = tool({ name: 'weigh_crate', description: 'Weigh a crate. '.repeat(200), ...DEFERRED });
    writeJson(join(folder, 'depots.json'), [BM25, heavy, ...tools]);
    await ui.openFile('depots.json');
    await ui.command('Toolwright: Show Token Budget');
    await panel.getByText('Without saved searches').waitFor();

    const [, all] = (await panel.locator('.figures dd').allTextContents()).map(toNumber);
    const searchTool = 355;
    for (const chart of await panel.locator('.chart').all()) {
      const amounts = (await chart.locator('.amount').allTextContents()).map(toNumber);
      assert.equal(
        amounts.reduce((sum, amount) => sum + amount),
        all + searchTool,
      );
    }

    writeJson(join(folder, 'depots.searches.json'), {
      catalog: 'depots.json',
      searches: [
        { query: 'weigh a crate <img src=x>', expect: ['weigh_crate'] },
        { query: 'parcel', reject: ['weigh_crate'] },
      ],
    });
    await panel.getByText('The worst is query "weigh a crate <img src=x>"').waitFor();
    await ui.shown('budget-searches');
  },
};
