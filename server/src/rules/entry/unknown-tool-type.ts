import { BUILT_IN_TYPES, builtInType, familyOf, typeDate } from '../../api/tool-types.ts';
import { asString } from '../../shared/json.ts';
import { quote, suggest } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25 } from '../samples.ts';
import { isUntypedBuiltIn } from './entry-fields.ts';

/** These only say that the entry is a tool, so nothing is lost with them. */
const MEANS_CUSTOM = /^(custom|function|tool)$/i;

export const unknownToolType: Rule = {
  id: 'unknown-tool-type',
  severity: 'error',
  summary: '`type` is not one that the API knows.',
  why: 'A built-in tool needs its dated type, and a custom tool none or `custom`. New types keep arriving, so an unknown dated one is only a warning.',
  apiMessage: "Input tag '…' found using 'type' does not match any of the expected tags",
  evidence: EVIDENCE.reference,
  fixability: 'safe',
  samples: {
    bad: [BM25, { type: 'web_search', name: 'web_search' }],
    good: [BM25, { type: 'web_search_20260318', name: 'web_search' }],
  },
  checkEntry({
    entry: {
      kind,
      tool: { type, name, input_schema },
    },
    subject,
    inForeignFile,
    report,
  }): void {
    if (kind === 'custom' && isUntypedBuiltIn(name, input_schema)) {
      return report({
        path: ['name'],
        message: `${subject} has no "type", so the API takes it for a custom tool without a schema.`,
        fixes: () => [changeTo(['type'], newestOf(name)!, true)],
      });
    }
    if (kind !== 'unknown' || inForeignFile) return;
    const written = asString(type) ?? '';
    const meant =
      newestOf(familyOf(written)) ??
      suggest(written, [...BUILT_IN_TYPES.keys()])?.text ??
      (input_schema ? undefined : newestOf(asString(name)));
    const fixes = (): Fix[] => {
      if (meant)
        return [changeTo(['type'], meant, builtInType(meant)?.search !== undefined && typeDate(type) === undefined)];
      return input_schema
        ? [{ title: 'Remove "type"', safe: MEANS_CUSTOM.test(written), changes: [{ op: 'remove', path: ['type'] }] }]
        : [];
    };
    const advice =
      type === 'object' ? ' A schema belongs under "input_schema".' : meant ? ` Did you mean ${quote(meant)}?` : '';
    if (typeDate(type) === undefined) {
      report({
        path: ['type'],
        fixes,
        message: `${subject} has the type ${quote(type)}, which the API does not know.${advice}`,
      });
    } else {
      report({
        path: ['type'],
        fixes,
        severity: 'warning',
        message: `${subject} has the type ${quote(type)}, which is either a mistake or newer than Toolwright. Its fields are not checked.`,
      });
    }
  },
};

/** The latest type of a family, given by its own name or by its tool's. */
function newestOf(name: string | undefined): string | undefined {
  return name === undefined
    ? undefined
    : [...BUILT_IN_TYPES].findLast(([type, builtIn]) => familyOf(type) === name || builtIn.name === name)?.[0];
}
