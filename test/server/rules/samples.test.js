import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../../scripts/generated-files.ts';
import { RULES } from '../../../server/src/rules/index.ts';
import { request, tool, withSearches } from '../../../server/src/rules/samples.ts';
import { afterAction, findings as allFindings, open as openFile, prepared } from '../../support/documents.js';
import { actionsIn, checkerFor } from '../../support/features.js';
import { withProgram } from '../../support/programs.js';

const open = (content, options) =>
  options?.areRuns ? withProgram({ runs: content, settings: options.settings }) : openFile(content, options);

function withoutSlowRules(document) {
  checkerFor(document).rules = RULES.filter((rule) => !rule.checkWithIndex);
  return document;
}

/** For the rules whose bad sample does not show their best fix. */
const BEST_FIXED = {
  'invalid-mcp-server': request([tool()], { mcp_servers: [{ name: 'depot', url: 'https://depot.example' }] }),
  'unsupported-by-model': request([{ type: 'web_search_20260209', name: 'web_search' }], { model: 'claude-haiku-4-5' }),
  'invalid-search': withSearches({ query: 'parcel', limit: '3' }),
  'invalid-breakpoint': request([tool()], { cache_control: { type: 'ephemeral', ttl: '60m' } }),
  'invalid-settings': { maxUpfrontTokens: '100' },
  'unknown-tool-type': [tool({ type: 'function' })],
  'mcp-server-mismatch': request([{ type: 'mcp_toolset', mcp_server_name: 'Depot' }], {
    mcp_servers: [{ name: 'depot' }],
  }),
};

function fixesFor(id, content, options) {
  const checker = checkerFor(open(content, options));
  checker.rules = RULES.filter((rule) => rule.id === id);
  return checker
    .settle()
    .findings()
    .flatMap(({ fixes }) => fixes?.() ?? []);
}

describe.each(RULES)('$id', ({ id, samples, fixability, checkWithIndex }) => {
  // The slow rules give no errors, and take seconds over the largest sample.
  const findings = (document) => allFindings(checkWithIndex ? document : withoutSlowRules(document));

  test('finds the fault in its bad sample, and no other error stands there', async () => {
    const all = findings(await prepared(open(samples.bad, samples)));
    expect(all.filter(({ rule }) => rule === id)).toHaveLength(1);
    expect(all.filter(({ rule, severity }) => rule !== id && severity === 'error')).toEqual([]);
  });

  test('passes its good sample, which has no error at all', async () => {
    expect(
      findings(await prepared(open(samples.good, samples))).filter(
        ({ rule, severity }) => rule === id || severity === 'error',
      ),
    ).toEqual([]);
  });

  test('has the fixability that it declares', () => {
    const fixes = [samples.bad, BEST_FIXED[id] ?? samples.bad].flatMap((bad) => fixesFor(id, bad, samples));
    expect(fixes.some(({ safe }) => safe) ? 'safe' : fixes.length > 0 ? 'unsafe' : 'none').toBe(fixability);
  });

  test('each of its actions, fixes and silencers alike, makes the finding go', async () => {
    const document = await prepared(open(samples.bad, samples));
    const [{ start }] = findings(document).filter(({ rule }) => rule === id);
    const actions = actionsIn(document, { start, end: start }).filter(
      (action) => action.finding?.rule.id === id && action.edit,
    );
    const left = [];
    for (const action of actions) {
      const texts = await afterAction(action);
      const text = texts[samples.fileName ?? 'tools.json'];
      expect(texts.refused).toBeUndefined();
      const after = open(text ?? samples.bad, text ? samples : { ...samples, settings: texts['toolwright.json'] });
      if (findings(await prepared(after)).some(({ rule }) => rule === id)) left.push(action.title);
    }
    // Deferring one tool need not be enough to meet a budget.
    expect(left.filter((title) => !title.startsWith('Defer "'))).toEqual([]);
  });
});

test.each(Object.entries(generatedFiles()))('%s is as "npm run generate" writes it', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});
