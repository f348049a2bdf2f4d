import { CUSTOM } from '../../api/fields.ts';
import type { Change } from '../../model/change.ts';
import { deferChanges } from '../../model/deferral.ts';
import { MCP } from '../../model/dialect.ts';
import type { Entry } from '../../model/entry.ts';
import { isBareArguments } from '../../schema/keywords.ts';
import { asObject, valueAt } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Report, Rule } from '../rule.ts';
import { BM25, DEFERRED, tool } from '../samples.ts';
import { toReport } from '../shape-reports.ts';
import { entryFieldFaults } from './entry-fields.ts';

const MISPLACED_KEYWORDS = new Set(['properties', 'required', 'additionalProperties', '$defs', 'definitions']);

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'error',
  summary: 'An entry has a key that its type does not take.',
  why: 'The API refuses unknown keys on an entry and in its settings. Inside `input_schema` it accepts any.',
  apiMessage: ['deferLoading: Extra inputs are not permitted', 'Extra inputs are not permitted'],
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: { bad: [BM25, tool({ deferLoading: true })], good: [BM25, tool(DEFERRED)] },
  checkEntry({ entry, subject, inForeignFile, report }): void {
    if (inForeignFile) return;
    for (const fault of entryFieldFaults(entry)) {
      if (fault.kind !== 'unknown') continue;
      const general = toReport(fault, subject);
      const message = fault.suggestion
        ? general.message
        : `${general.message} The API refuses keys that it does not know.`;
      report({
        ...general,
        message,
        ...(fault.path.length === 1 && !fault.suggestion?.evident && special(entry, fault.key, subject)),
      });
    }
  },
};

function special(entry: Entry, key: string, subject: string): Partial<Report> | undefined {
  const remove: Change = { op: 'remove', path: [key] };
  const removal = (safe: boolean): Fix[] => [{ title: `Remove ${quote(key)}`, safe, changes: [remove] }];
  if (entry.kind === 'toolset' && key === 'defer_loading') {
    const home = entry.builtIn?.members ? 'the "configs" of its members' : '"default_config"';
    const isOn = entry.tool[key] === true;
    const exceptions = (name: string): boolean => valueAt(entry.tool, ['configs', name, key]) === false;
    const isContradicted = valueAt(entry.tool, ['default_config', key]) === false;
    return {
      message: `The toolset ${subject} cannot take "defer_loading" itself. The flag belongs in ${home}.`,
      fixes:
        entry.tool[key] === false
          ? () => removal(entry.loading === 'loaded')
          : () => [
              {
                title: `Move the flag into ${home}`,
                safe: isOn && !isContradicted,
                changes: [remove, ...deferChanges(entry, exceptions)],
              },
            ],
    };
  }
  const inSchema = ['input_schema', key];
  if (entry.kind === 'custom' && MISPLACED_KEYWORDS.has(key) && valueAt(entry.tool, inSchema) === undefined) {
    return {
      message: `${subject} has ${quote(key)} outside its "input_schema", where the API refuses it.`,
      // Among bare arguments it would become one more.
      fixes: () =>
        isBareArguments(asObject(entry.tool.input_schema) ?? {})
          ? []
          : [
              {
                title: `Move ${quote(key)} into "input_schema"`,
                changes: [{ op: 'move', from: [key], path: inSchema }],
              },
            ],
    };
  }
  if (entry.kind === 'custom') {
    return MCP.ownKeys.includes(key)
      ? {
          message: `${subject} has MCP's key ${quote(key)}, which the Messages API refuses.`,
          fixes: () => removal(false),
        }
      : undefined;
  }
  return Object.hasOwn(CUSTOM, key)
    ? { message: `${subject} is of type ${quote(entry.tool.type)}, on which the API refuses ${quote(key)}.` }
    : undefined;
}
