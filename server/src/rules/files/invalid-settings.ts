import { fieldFaults } from '../../api/shape-faults.ts';
import { settingsFields } from '../../settings/settings.ts';
import { SETTINGS_FILE } from '../../shared/files.ts';
import { asArray, asString, isObject } from '../../shared/json.ts';
import { PROGRAM_KINDS } from '../../shared/programs.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { toReport } from '../shape-reports.ts';

export const invalidSettings: Rule = {
  id: 'invalid-settings',
  severity: 'error',
  summary: '`toolwright.json` has an unknown key, an unknown rule or a wrong value.',
  why: 'The setting would be skipped without notice. If it is `exclude`, `keepLoaded` or `ignore`, nothing is written until it is mended, and the editor shows the error on each catalog too. Otherwise all other settings still apply.',
  evidence: EVIDENCE.settings,
  fixability: 'safe',
  samples: {
    fileName: SETTINGS_FILE,
    bad: { rules: { 'weak-descriptions': 'off' } },
    good: { rules: { 'weak-description': 'off' } },
  },
  checkFile({ value, isSettings, rules, report }): void {
    if (!isSettings || value === undefined) return;
    if (!isObject(value)) return report({ path: [], message: `${SETTINGS_FILE} must hold an object.` });
    for (const fault of fieldFaults(value, settingsFields(rules))) report(toReport(fault, SETTINGS_FILE));
    for (const [index, source] of asArray(value.sources).entries())
      if (isObject(source) && PROGRAM_KINDS.filter((kind) => asString(source[kind])?.trim()).length !== 1)
        report({ path: ['sources', index], message: 'A program under "sources" has either "mcp" or "command".' });
    if (Number.isInteger(value.maxUpfrontTokens) && Number(value.maxUpfrontTokens) < 0)
      report({ path: ['maxUpfrontTokens'], message: '"maxUpfrontTokens" cannot be below 0.' });
  },
};
