import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generated-files.ts';
import { actionsIn } from '../../server/src/analysis/actions.ts';
import { RULES } from '../../server/src/rules/index.ts';
import { edited, findings as allFindings, open } from '../support/documents.js';

function withoutSlowRules(document) {
  document.checker.rules = RULES.filter((rule) => !rule.checkWithIndex);
  return document;
}

describe.each(RULES)('$id', ({ id, samples, checkWithIndex }) => {
  // The slow rules give no errors, and take seconds over the largest sample.
  const findings = (document) => allFindings(checkWithIndex ? document : withoutSlowRules(document));
  const own = (content) => findings(open(content, samples)).filter(({ rule }) => rule === id);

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

  test('each of its actions, fixes and silencers alike, makes the finding go', () => {
    const document = open(samples.bad, samples);
    const [{ start }] = findings(document).filter(({ rule }) => rule === id);
    const actions = actionsIn(document, { start, end: start }).filter(
      (action) => action.finding?.rule === id && action.edit,
    );
    const left = actions.flatMap(({ title, edit }) => {
      const { document: target, edits } = edit();
      const after =
        target === document
          ? own(edited(document, edits))
          : findings(open(samples.bad, { ...samples, settings: edited(target, edits) }));
      return after.filter(({ rule }) => rule === id).map(() => title);
    });
    // Deferring one tool need not be enough to meet a budget.
    expect(left.filter((title) => !title.startsWith('Defer "'))).toEqual([]);
  });
});

test.each(Object.entries(generatedFiles()))('%s is as "npm run generate" writes it', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});
