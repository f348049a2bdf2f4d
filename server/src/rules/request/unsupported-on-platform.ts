import type { Gap } from '../../api/gap.ts';
import { MAX_NAME_LENGTH } from '../../api/limits.ts';
import { featureGapOn, PLATFORMS, typeGapOn } from '../../api/platforms.ts';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import { switchSearchTool } from '../../model/deferral.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import { codeCallerOf } from '../../model/request.ts';
import { asString } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';

export const unsupportedOnPlatform: Rule = {
  id: 'unsupported-on-platform',
  severity: 'error',
  summary: 'The platform lacks a feature that the catalog uses.',
  why: '[Platforms](platforms.md) lists what each one lacks. Where that depends on a model or a deployment that the file does not show, or rests on reports that the documentation contradicts, it is a warning.',
  apiMessage: [
    'BM25 tool search is not supported on Bedrock. Use tool_search_tool_regex instead.',
    "Input tag '…' found using 'type' does not match any of the expected tags",
    'Member must have length greater than or equal to 1',
  ],
  evidence: `${EVIDENCE.search}; ${EVIDENCE.features}`,
  fixability: 'unsafe',
  samples: {
    settings: { platform: 'bedrock' },
    bad: [BM25, tool(DEFERRED)],
    good: [SEARCH_TOOLS.regex, tool(DEFERRED)],
  },
  checkCatalog({ catalog, report }): void {
    const { platform, model } = catalog;
    const { label, maxNameLength, refusesEmptyDescription } = PLATFORMS[platform];
    const check = (gap: Gap | undefined, entry: Entry | undefined, key: string, fixes?: () => Fix[]): void => {
      if (gap && entry)
        report({
          entry,
          path: [key],
          severity: gap.certain ? 'error' : 'warning',
          message: `${nameOf(entry)} ${gap.certain ? 'cannot' : 'may not'} be used: ${gap.reason}.`,
          fixes,
        });
    };
    for (const entry of catalog.tally.typed)
      check(typeGapOn(platform, asString(entry.tool.type) ?? '', model), entry, 'type', () =>
        entry.builtIn?.search && !featureGapOn(platform, 'regex', model)
          ? [{ title: 'Use regex search', changes: switchSearchTool('regex') }]
          : [],
      );
    const programmatic = featureGapOn(platform, 'programmatic', model);
    for (const entry of catalog.tally.withCallers)
      if (codeCallerOf(entry) >= 0) check(programmatic, entry, 'allowed_callers');
    check(featureGapOn(platform, 'strict', model), catalog.tally.strict[0], 'strict');

    if (maxNameLength !== undefined) {
      for (const entry of catalog.entries) {
        const length = entry.name?.length ?? 0;
        // A longer one is for invalid-name to report.
        if (length > maxNameLength && length <= MAX_NAME_LENGTH)
          report({
            entry,
            path: ['name'],
            apiMessage: `toolSpec.name failed to satisfy constraint: Member must have length less than or equal to ${maxNameLength}`,
            message: `The name ${nameOf(entry)} has ${length} characters. ${label} allows ${maxNameLength}.`,
          });
      }
    }
    if (refusesEmptyDescription) {
      catalog.entries.forEach((entry) => {
        if (entry.description === '')
          report({
            entry,
            path: ['description'],
            message: `${nameOf(entry)} has an empty description, which ${label} refuses.`,
          });
      });
    }
  },
};
