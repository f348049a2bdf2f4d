import { CUSTOM } from '../../api/fields.ts';
import { ANTHROPIC, bodyOf, type Dialect } from '../../catalog/dialect.ts';
import { asObject, valueAt } from '../../catalog/json.ts';
import type { Change } from '../../edit/change.ts';
import type { JsonObject } from '../../protocol.ts';
import type { Fix, Rule } from '../rule.ts';
import { BM25, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

export const foreignEntry: Rule = {
  id: 'foreign-entry',
  severity: 'error',
  summary:
    'An entry in the MCP, OpenAI or Bedrock format stands among Anthropic ones, or a Converse request holds another format.',
  why: 'The API knows neither its keys nor its wrapper. A file that is wholly in another format is checked as if converted, and is not at fault. A request for Claude that has only OpenAI tools may be meant for a gateway, so it gets a warning.',
  apiMessage: 'inputSchema: Extra inputs are not permitted',
  source: SOURCES.reports,
  samples: { bad: [BM25, tool({ input_schema: undefined, inputSchema: { type: 'object' } })], good: [BM25, tool()] },
  checkEntry({ entry, subject, inForeignFile, report }): void {
    const { dialect } = entry;
    const written = asObject(entry.slot.value);
    if (inForeignFile || !dialect || dialect === ANTHROPIC || !written) return;
    report({
      path: [written.type === 'function' ? 'type' : (dialect.wrapper ?? dialect.schema[0])],
      asWritten: true,
      anchor: 'key',
      message: `${subject} is in the ${dialect.label} format, which the Messages API refuses.`,
      fixes: () => [conversion(written, dialect, entry.tool)],
    });
  },
  checkCatalog({ catalog, report }): void {
    for (const [index, entry] of catalog.converseRequest ? catalog.entries.entries() : []) {
      const { kind, dialect } = entry;
      if (kind !== 'custom' || !dialect || dialect.id === 'bedrock') continue;
      report({
        entry: index,
        path: [dialect.wrapper ?? dialect.schema[0]],
        asWritten: true,
        anchor: 'key',
        message: `${nameOf(entry)} is in the ${dialect.label} format, but Converse takes a tool only as a "toolSpec".`,
      });
    }
    const index = catalog.mayBeForGateway ? catalog.entries.findIndex(({ dialect }) => dialect) : -1;
    const first = catalog.entries[index];
    if (!first) return;
    const message = `This request is for Claude, but its tools are in the ${first.dialect!.label} format. A gateway may take them; the Messages API does not.`;
    report({ entry: index, path: ['type'], asWritten: true, severity: 'warning', message });
  },
};

function conversion(written: JsonObject, dialect: Dialect, converted: JsonObject): Fix {
  const body = bodyOf(written, dialect);
  const [schemaKey, inner] = dialect.schema;
  const isAccepted = (key: string): boolean => Object.hasOwn(CUSTOM, key) && body[key] !== null;
  const dropped = Object.keys(body).filter((key) => key !== schemaKey && !isAccepted(key));
  const outer = body === written ? [] : Object.keys(written).filter((key) => key !== dialect.wrapper && key !== 'type');
  const carried = outer.filter((key) => converted[key] === written[key]);

  const changes: Change[] = dialect.wrapper ? [{ op: 'unwrap', path: [], key: dialect.wrapper }] : [];
  changes.push(...dropped.map((key): Change => ({ op: 'remove', path: [key] })));
  changes.push({ op: 'rename', path: [schemaKey], key: 'input_schema' });
  if (valueAt(body, dialect.schema) !== converted.input_schema)
    changes.push({ op: 'set', path: ['input_schema'], value: converted.input_schema! });
  else if (inner) changes.push({ op: 'unwrap', path: ['input_schema'], key: inner });
  changes.push(...carried.map((key): Change => ({ op: 'set', path: [key], value: written[key]! })));

  const losesNothing =
    carried.length === outer.length && dropped.every((key) => dialect.ownKeys.includes(key) || body[key] === null);
  const hasSchema = body[schemaKey] === undefined || !inner || valueAt(body, dialect.schema) !== undefined;
  return { title: 'Convert to the Anthropic format', safe: losesNothing && hasSchema, changes };
}
