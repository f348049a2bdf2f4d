import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generated-files.ts';
import { actionsIn } from '../../server/src/analysis/actions.ts';
import { RULES } from '../../server/src/rules/index.ts';
import { afterAction, findings as allFindings, open } from '../support/documents.js';

function withoutSlowRules(document) {
  document.checker.rules = RULES.filter((rule) => !rule.checkWithIndex);
  return document;
}

describe.each(RULES)('$id', ({ id, samples, checkWithIndex }) => {
  // The slow rules give no errors, and take seconds over the largest sample.
  const findings = (document) => allFindings(checkWithIndex ? document : withoutSlowRules(document));

  test('finds the fault in its bad sample, and no other error stands there', () => {
    const all = findings(open(samples.bad, samples));
    expect(all.filter(({ rule }) => rule === id)).toHaveLength(1);
    expect(all.filter(({ rule, severity }) => rule !== id && severity === 'error')).toEqual([]);
  });

  test('passes its good sample, which has no error at all', () => {
    expect(
      findings(open(samples.good, samples)).filter(({ rule, severity }) => rule === id || severity === 'error'),
    ).toEqual([]);
  });

  test('each of its actions, fixes and silencers alike, makes the finding go', async () => {
    const document = open(samples.bad, samples);
    const [{ start }] = findings(document).filter(({ rule }) => rule === id);
    const actions = actionsIn(document, { start, end: start }).filter(
      (action) => action.finding?.rule === id && action.edit,
    );
    const left = [];
    for (const action of actions) {
      const texts = await afterAction(action);
      const text = texts[samples.fileName ?? 'tools.json'];
      expect(texts.refused).toBeUndefined();
      const after = open(text ?? samples.bad, text ? samples : { ...samples, settings: texts['toolwright.json'] });
      if (findings(after).some(({ rule }) => rule === id)) left.push(action.title);
    }
    // Deferring one tool need not be enough to meet a budget.
    expect(left.filter((title) => !title.startsWith('Defer "'))).toEqual([]);
  });
});

test.each(Object.entries(generatedFiles()))('%s is as "npm run generate" writes it', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});
